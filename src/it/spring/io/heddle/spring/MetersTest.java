package io.heddle.spring;

import static io.heddle.spring.Application.async;
import static io.heddle.spring.Application.scheduled;
import static io.heddle.spring.Kind.HEDDLE;
import static io.heddle.spring.Kind.SPRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.search.Search;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

class MetersTest extends BootFixture {
    private static final String EXECUTOR = "applicationTaskExecutor";

    @Test
    void theActuatorServesItsOwnMetersAndHeddles() throws Exception {
        serve("heddle.enabled=true management.endpoints.web.exposure.include=metrics", Tenant.class);
        HEDDLE.ran(async(context));
        HEDDLE.ran(scheduled(context));
        Future<?> failed = context.getBean(HeddleTaskExecutor.class).submit(() -> Integer.parseInt("planted"));
        assertThatThrownBy(failed::get).hasCauseInstanceOf(NumberFormatException.class);

        MeterRegistry registry = context.getBean(MeterRegistry.class);
        awaitCompleted(registry, EXECUTOR, 2);
        awaitCompleted(registry, "taskScheduler", 1);
        assertThat(registry.get("heddle.executor")
                        .tag("name", EXECUTOR)
                        .functionTimer()
                        .count())
                .isPositive();
        String tag = "?tag=name:" + EXECUTOR;
        assertThat(fetch("/actuator/metrics/executor.pool.core" + tag).get()).contains("\"value\":8.0");
        assertThat(fetch("/actuator/metrics/heddle.executor.failed" + tag).get())
                .contains("\"value\":1.0");
        assertThat(log()).doesNotContain("already registered");
    }

    @Test
    void eachMeterAppearsOnceInEachRegistryDespiteCommonTags() throws Exception {
        start(
                "heddle.enabled=true management.metrics.tags.region=north spring.task.execution.mode=force",
                TwoRegistries.class,
                AutoConfigurationTest.OwnExecutor.class);
        HEDDLE.ran(async(context));
        SPRING.ran(context.getBean("taskExecutor", ThreadPoolTaskExecutor.class)
                .submit(Sighting::here)
                .get());

        for (String name : List.of("first", "second")) {
            MeterRegistry registry = context.getBean(name, MeterRegistry.class);
            awaitCompleted(registry, EXECUTOR, 1);
            awaitCompleted(registry, "taskExecutor", 1);
            assertThat(find(registry, "executor.active", EXECUTOR).meters()).hasSize(1);
            assertThat(find(registry, "heddle.executor.rejected", EXECUTOR)
                            .tag("region", "north")
                            .meters())
                    .hasSize(1);
            assertThat(find(registry, "heddle.executor.rejected", "taskExecutor")
                            .meters())
                    .isEmpty();
        }
        assertThat(log()).doesNotContain("already registered");
    }

    @Test
    void aHeddleBeanOfTheApplicationsOwnHasThemToo() throws Exception {
        start("heddle.enabled=true", OwnHeddleExecutor.class);
        HEDDLE.ran(async(context));

        MeterRegistry registry = context.getBean(MeterRegistry.class);
        awaitCompleted(registry, "taskExecutor", 1);
        assertThat(find(registry, "heddle.executor.rejected", "taskExecutor").meters())
                .hasSize(1);
    }

    @Test
    void aBeanThatIsInitializedAgainShowsItsNewPool() {
        start("heddle.enabled=true");
        var executor = context.getBean(HeddleTaskExecutor.class);

        executor.shutdown();
        executor.initialize();
        executor.setCorePoolSize(3);

        MeterRegistry registry = context.getBean(MeterRegistry.class);
        assertThat(find(registry, "heddle.executor.pool.core", EXECUTOR).gauge().value())
                .isEqualTo(3);
    }

    private static Search find(MeterRegistry registry, String meter, String pool) {
        return registry.find(meter).tag("name", pool);
    }

    private static void awaitCompleted(MeterRegistry registry, String pool, int tasks) {
        var completed = registry.get("executor.completed").tag("name", pool).functionCounter();
        Waits.eventually(pool + " completes " + tasks, () -> completed.count() == tasks);
    }

    static class TwoRegistries {
        @Bean
        MeterRegistry first() {
            return new SimpleMeterRegistry();
        }

        @Bean
        MeterRegistry second() {
            return new SimpleMeterRegistry();
        }
    }

    static class OwnHeddleExecutor {
        @Bean
        ThreadPoolTaskExecutor taskExecutor() {
            return new HeddleTaskExecutor();
        }
    }
}
