package io.heddle.spring;

import static io.heddle.spring.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.PoolStats;
import io.heddle.micrometer.HeddlePoolsMetrics;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;

/** Pools from {@code heddle.pools.*}, and the application's own, as beans. */
class DeclaredPoolsTest extends BootFixture {
    private static final String ORDERS = "heddle.pools.orders.threads=2 ";

    static class Shop {
        final Executor orders;

        Shop(@Qualifier("orders") Executor orders) {
            this.orders = orders;
        }

        Executor injected() {
            return orders;
        }

        @Async("orders")
        public CompletableFuture<Sighting> order() {
            return CompletableFuture.completedFuture(Sighting.here());
        }
    }

    static class OwnPool {
        @Bean
        HeddleExecutor reports() {
            return HeddleExecutor.builder("own").threads(1).build();
        }
    }

    record NeedsAnyExecutor(Executor any) {}

    @EnableAutoConfiguration
    @EnableAsync
    @Import({Application.Mailer.class, OwnPool.class, NeedsAnyExecutor.class})
    static class WithoutScheduling {}

    private double maxThreadsOf(String name) {
        return context.getBean(MeterRegistry.class)
                .get("heddle.executor.pool.max")
                .tag("name", name)
                .gauge()
                .value();
    }

    @Test
    void aPoolIsABeanForAsyncAndInjectionWithMetersAndTheDecorator() throws Exception {
        start(ORDERS + "heddle.pools.mail.threads=3", Shop.class, Tenant.class);
        Tenant.CURRENT.set("acme");

        Sighting sighting = context.getBean(Shop.class).order().get();

        Tenant.CURRENT.remove();
        assertThat(sighting.threadName()).startsWith("orders-");
        assertThat(sighting.tenant()).isEqualTo("acme");
        assertThat(context.getBean(Shop.class).injected()).isSameAs(pool("orders"));
        assertThat(List.of(maxThreadsOf("orders"), maxThreadsOf("mail"))).containsExactly(2.0, 3.0);
    }

    @Test
    void theCurrentObservationReachesTheTaskAndNoLaterOne() throws Exception {
        start("heddle.pools.orders.threads=1");
        ObservationRegistry observations = context.getBean(ObservationRegistry.class);
        Observation request = Observation.createNotStarted("request", observations);

        Supplier<Future<Observation>> submission = () -> pool("orders").submit(observations::getCurrentObservation);

        assertThat(request.observe(submission).get()).isSameAs(request);
        assertThat(submission.get().get()).isNull();
    }

    @ParameterizedTest
    @CsvSource({"heddle.enabled=false, false", "heddle.enabled=true, true"})
    void plainAsyncAndScheduledStayWhereTheyWere(String property, boolean onHeddle) throws Exception {
        start(ORDERS + property);

        assertThat(Application.async(context))
                .returns(onHeddle, Sighting::onHeddle)
                .extracting(Sighting::threadName)
                .isEqualTo("task-1");
        assertThat(Application.scheduled(context).threadName()).isEqualTo("scheduling-1");
    }

    @ParameterizedTest
    @ValueSource(strings = {ORDERS, "heddle.enabled=true"})
    void theApplicationsOwnPoolGetsMetersAndTheDrainAndLeavesAsyncToBoot(String property) throws Exception {
        start(property, OwnPool.class);

        assertThat(maxThreadsOf("reports")).isEqualTo(1);
        assertThat(Application.async(context).threadName()).isEqualTo("task-1");
        context.close();
        assertThat(log()).contains("Pool reports has finished its tasks");
    }

    @Test
    void theApplicationsOwnPoolIsStillTheOneThatIsInjectedByType() throws Exception {
        run(
                new SpringApplicationBuilder(WithoutScheduling.class),
                "spring.main.web-application-type=none heddle.enabled=true");

        assertThat(context.getBean(NeedsAnyExecutor.class).any()).isSameAs(pool("reports"));
        assertThat(Application.async(context).threadName()).isEqualTo("task-1");
    }

    @Test
    void aBinderForAllPoolsTakesThePlaceOfTheBeansMeters() {
        start(ORDERS, OwnPool.class, HeddlePoolsMetrics.class);

        eventually(
                "the binder has found the pool",
                () -> context.getBean(MeterRegistry.class)
                                .find("heddle.executor.pool.max")
                                .tag("name", "own")
                                .gauge()
                        != null);
        assertThat(context.getBean(MeterRegistry.class).getMeters())
                .noneMatch(meter -> "reports".equals(meter.getId().getTag("name")));
    }

    @Test
    void withoutAPropertyNothingChanges() {
        start("other=1", OwnPool.class);

        assertThat(context.getBeanDefinitionNames())
                .noneMatch(name -> name.startsWith("heddle") || name.equals("applicationTaskExecutor"));
    }

    @Test
    void changedSizesApplyOnARefreshAndBadOnesChangeNothing() throws Exception {
        Map<String, Object> properties = new HashMap<>(Map.of(
                "spring.cloud.refresh.enabled",
                true,
                "heddle.pools.orders.threads",
                2,
                "heddle.pools.mail.self-sizing",
                9));
        var environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("changing", properties));
        run(
                new SpringApplicationBuilder(Application.class).environment(environment),
                "spring.main.web-application-type=none");

        properties.putAll(Map.of(
                "heddle.pools.orders.threads",
                7,
                "heddle.pools.orders.queue-capacity",
                5,
                "heddle.pools.mail.self-sizing",
                30));
        refresh();
        assertThat(pool("orders").stats())
                .returns(7, PoolStats::coreThreads)
                .returns(7, PoolStats::maxThreads)
                .returns(5, PoolStats::queueCapacity);
        assertThat(pool("mail").stats()).returns(1, PoolStats::coreThreads).returns(30, PoolStats::maxThreads);

        properties.putAll(Map.of("heddle.pools.orders.threads", 9, "heddle.pools.mail.self-sizing", -1));
        refresh();
        assertThat(pool("orders").getMaximumPoolSize()).isEqualTo(7);
        assertThat(log()).contains("keep their sizes", "heddle.pools.mail.self-sizing");

        properties.putAll(Map.of("heddle.pools.mail.self-sizing", 30, "heddle.pools.orders.deadline", "1s"));
        refresh();
        assertThat(pool("orders").getMaximumPoolSize()).isEqualTo(9);
        assertThat(log()).contains("heddle.pools.orders has changed in more than its sizes");
    }

    private void refresh() throws ReflectiveOperationException {
        Class<?> refresher = Class.forName("org.springframework.cloud.context.refresh.ContextRefresher");
        refresher.getMethod("refresh").invoke(context.getBean(refresher));
    }
}
