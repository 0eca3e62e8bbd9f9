package io.heddle.spring;

import static io.heddle.spring.Kind.HEDDLE;
import static io.heddle.spring.Kind.SPRING;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.Tomcat;
import org.apache.coyote.AbstractProtocol;
import org.apache.tomcat.util.net.AbstractEndpoint;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.test.util.ReflectionTestUtils;

class TomcatTest extends BootFixture {
    private static final String ENABLED = "heddle.tomcat.enabled=true ";
    private static final String SELF_SIZING = "heddle.tomcat.self-sizing=true ";

    /** After a failure, a request that is still held would keep the server open into the next test. */
    @AfterEach
    void releaseRequests() {
        if (context != null && context.isActive()) {
            gate().open();
        }
    }

    @Test
    void requestsGrowThePoolThenQueueThenAreRefused() throws Exception {
        serve(ENABLED + "server.tomcat.threads.min-spare=1 server.tomcat.threads.max=3"
                + " server.tomcat.threads.max-queue-capacity=1");
        HeddleExecutor pool = pool();
        assertThat(pool.getPoolSize()).isOne();

        List<Future<String>> pages = new ArrayList<>();
        for (int request = 0; request < 3; request++) {
            pages.add(fetch("/held"));
            HEDDLE.ran(gate().nextArrival());
        }
        pages.add(fetch("/held"));
        Waits.eventually("the fourth request waits", () -> pool.getQueue().size() == 1);
        assertThatThrownBy(fetch("/plain")::get).hasCauseInstanceOf(IOException.class);
        assertThat(pool.getPoolSize()).isEqualTo(3);

        gate().open();
        for (Future<String> page : pages) {
            assertThat(page.get()).matches("Heddle http-nio-.*-exec-[123]");
        }
        assertThat(heddleLog()).singleElement().asString().endsWith("runs on Heddle, with 1 to 3 threads");
        SPRING.ran(Application.async(context));
    }

    @Test
    void threadsHaveTheApplicationsLoaderOnlyDuringARequest() throws Exception {
        ClassLoader original = Thread.currentThread().getContextClassLoader();
        // A pool must not keep the loader of whichever thread starts the server.
        Thread.currentThread().setContextClassLoader(new ClassLoader(original) {});
        serve(ENABLED + "server.tomcat.threads.max=1");

        assertThat(fetch("/loader").get()).isEqualTo("TomcatEmbeddedWebappClassLoader");
        assertThat(pool().submit(() -> HEDDLE.ran(Sighting.here()).thread().getContextClassLoader())
                        .get())
                .isSameAs(Tomcat.class.getClassLoader());
    }

    @Test
    void aGracefulShutdownFinishesTheRequestAndEndsThePool() throws Exception {
        serve(ENABLED + "server.shutdown=graceful");
        HeddleExecutor pool = pool();
        Gate gate = gate();
        Future<String> page = fetch("/held");
        Thread worker = gate.nextArrival().thread();

        var closer = new Thread(context::close);
        closer.start();
        Waits.eventually("the shutdown begins", () -> log().contains("Commencing graceful shutdown"));
        gate.open();
        closer.join();

        assertThat(page.get()).startsWith("Heddle ");
        assertThat(gate.interrupted).isNotDone();
        assertThat(pool.isTerminated()).isTrue();
        worker.join();
    }

    @Test
    void anImmediateShutdownInterruptsTheRequest() throws Exception {
        serve(ENABLED + "server.shutdown=immediate");
        HeddleExecutor pool = pool();
        Gate gate = gate();
        fetch("/held");
        gate.nextArrival();

        context.close();

        HEDDLE.ran(gate.interrupted.get());
        assertThat(pool.isTerminated()).isTrue();
    }

    @Test
    void aRestartedServerHasANewPoolWithTheConnectorsSettingsAndMeters() throws Exception {
        serve(ENABLED + "server.tomcat.threads.max=7");
        HeddleExecutor first = pool();
        Connector connector = connector();

        context.stop();
        assertThat(first.isTerminated()).isTrue();
        connector.setProperty("threadsMaxIdleTime", "1234");
        context.start();

        assertThat(fetch("/plain").get()).startsWith("Heddle ");
        assertThat(pool().getKeepAliveTime(MILLISECONDS)).isEqualTo(1234);
        assertThat(context.getBean(MeterRegistry.class)
                        .get("heddle.executor.pool.size")
                        .tag("name", pool().stats().name().orElseThrow())
                        .gauge()
                        .value())
                .isEqualTo(7);
    }

    @Test
    void anExecutorOfTheApplicationsOwnIsLeftAlone() throws Exception {
        serve(ENABLED);
        Connector connector = connector();
        Executor own = task -> new Thread(task, "own").start();

        context.stop();
        connector.getProtocolHandler().setExecutor(own);
        context.start();

        assertThat(fetch("/plain").get()).isEqualTo("other own");
        context.stop();
        assertThat(connector.getProtocolHandler().getExecutor()).isSameAs(own);
    }

    @Test
    void bothPropertiesWorkTogetherAndAManagementPortKeepsTomcatsPool() throws Exception {
        serve(ENABLED + "heddle.enabled=true management.server.port=0 management.server.address=127.0.0.1");

        assertThat(fetch("/plain").get()).startsWith("Heddle http-");
        assertThat(fetch("/async").get()).startsWith("Heddle task-");
        assertThat(fetch("local.management.port", "/actuator/health").get()).contains("UP");
        assertThat(heddleLog()).hasSize(2).allMatch(line -> line.contains("runs on Heddle"));
        context.close();
        Waits.eventually("no request thread is left", () -> requestThreads() == 0);
    }

    @Test
    void aPortInUseLeavesNoThread() throws Exception {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> serve(ENABLED + "server.port=" + taken.getLocalPort()))
                    .hasStackTraceContaining("already in use");
        }

        assertThat(heddleLog()).singleElement().asString().contains("runs on Heddle");
        Waits.eventually("no request thread is left", () -> requestThreads() == 0);
    }

    @Test
    void tomcatReportsItsThreadsAndObeysChangesWhileItRuns() throws Exception {
        serve(ENABLED + "server.tomcat.threads.min-spare=1 server.tomcat.threads.max=1"
                + " server.tomcat.threads.max-queue-capacity=9");
        var protocol = (AbstractProtocol<?>) connector().getProtocolHandler();
        fetch("/held");
        gate().nextArrival();
        assertThat(protocol.getMinSpareThreads()).isOne();
        assertThat(protocol.getMaxQueueSize()).isEqualTo(9);
        assertThat(threadFigures(protocol)).containsExactly(1, 1, 1);

        protocol.setMaxThreads(4);
        fetch("/held");
        HEDDLE.ran(gate().nextArrival());
        protocol.setMinSpareThreads(2);

        assertThat(pool().getMaximumPoolSize()).isEqualTo(4);
        assertThat(pool().getCorePoolSize()).isEqualTo(2);
        assertThat(threadFigures(protocol)).containsExactly(4, 2, 2);
        assertThat(((ThreadPoolExecutor) protocol.getExecutor()).getSubmittedCount())
                .isEqualTo(2);
        gate().open();
        context.close();
        assertThat(log()).doesNotContain("ERROR", "ClassCastException");
    }

    @Test
    void aSelfSizingPoolGrowsToTheMaximumAndObeysChangesWhileItRuns() throws Exception {
        serve(SELF_SIZING + "server.tomcat.threads.max=6");
        var protocol = (AbstractProtocol<?>) connector().getProtocolHandler();
        assertThat(heddleLog())
                .singleElement()
                .asString()
                .endsWith("runs on Heddle, sizing itself from 1 to 6 threads");
        for (int request = 0; request < 6; request++) {
            fetch("/held");
            HEDDLE.ran(gate().nextArrival());
        }
        fetch("/held");
        HeddleExecutor pool = pool();
        Waits.eventually("the seventh request waits", () -> pool.getQueue().size() == 1);
        assertThat(threadFigures(protocol)).containsExactly(6, 6, 6);

        protocol.setMaxThreads(7);
        HEDDLE.ran(gate().nextArrival());
        gate().open();

        var chosen = context.getBean(MeterRegistry.class)
                .get("heddle.executor.pool.chosen")
                .gauge();
        protocol.setMaxThreads(1);
        assertThat(chosen.value()).isOne();
        Waits.eventually("the other threads end", () -> pool.getPoolSize() == 1);
        protocol.setMaxThreads(12);
        protocol.setMinSpareThreads(12);
        assertThat(chosen.value()).isEqualTo(12);
        assertThat(fetch("/plain").get()).startsWith("Heddle http-");
    }

    @ParameterizedTest
    @CsvSource({
        "max=200, 1",
        "min-spare=0, 1",
        "min-spare=4, 4",
        "min-spare=10, 10",
        "minSpare=10, 10",
        "min-spare=30, 30"
    })
    void onlyAMinSpareThatWasSetBoundsASelfSizingPool(String setting, int bound) throws Exception {
        serve(SELF_SIZING + "server.tomcat.threads." + setting);

        assertThat(pool().stats().chosenThreads()).isPresent();
        assertThat(pool().getCorePoolSize()).isEqualTo(bound);
        assertThat(((AbstractProtocol<?>) connector().getProtocolHandler()).getMinSpareThreads())
                .isEqualTo(bound);
    }

    @Test
    void aBoundThatWasSetInCodeHoldsAndSurvivesARestart() throws Exception {
        var additional = new Connector();
        additional.setPort(0);
        additional.setProperty("address", "127.0.0.1");
        additional.setProperty("minSpareThreads", "3");
        Object factory = factoryWith(additional);
        run(
                new SpringApplicationBuilder(Application.class, Pages.class)
                        .initializers(starting -> register((GenericApplicationContext) starting, factory)),
                SELF_SIZING);
        assertThat(heddleLog())
                .satisfiesExactly(
                        line -> assertThat(line).endsWith("from 1 to 200 threads"),
                        line -> assertThat(line).endsWith("from 3 to 200 threads"));

        ((AbstractProtocol<?>) connector().getProtocolHandler()).setMinSpareThreads(10);
        context.stop();
        context.start();

        assertThat(pool().getCorePoolSize()).isEqualTo(10);
        assertThat(pool().stats().chosenThreads()).isPresent();
    }

    @Test
    void turningHeddleOffForTomcatOverridesSelfSizing() throws Exception {
        serve(SELF_SIZING + "heddle.tomcat.enabled=false");

        assertThat(fetch("/plain").get()).startsWith("other http-");
        assertThat(heddleLog())
                .containsExactly("heddle.tomcat.self-sizing has no effect, as heddle.tomcat.enabled is false");
    }

    /** The attributes that JMX shows, and from which Micrometer makes {@code tomcat.threads.*}. */
    private static List<Integer> threadFigures(AbstractProtocol<?> protocol) {
        AbstractEndpoint<?, ?> endpoint = ReflectionTestUtils.invokeMethod(protocol, "getEndpoint");
        return List.of(endpoint.getMaxThreads(), endpoint.getCurrentThreadCount(), endpoint.getCurrentThreadsBusy());
    }

    @Test
    void theApplicationsOwnFactoryMovesWithEveryConnector() throws Exception {
        var additional = new Connector();
        additional.setPort(0);
        additional.setProperty("address", "127.0.0.1");
        additional.setProperty("maxThreads", "3");
        Object factory = factoryWith(additional);

        run(
                new SpringApplicationBuilder(Application.class, Pages.class)
                        .initializers(starting -> register((GenericApplicationContext) starting, factory)),
                ENABLED + "server.tomcat.threads.max=7");

        assertThat(fetch("/plain").get()).startsWith("Heddle http-");
        assertThat(fetch(additional.getLocalPort(), "/plain").get()).startsWith("Heddle http-");
        assertThat(heddleLog())
                .satisfiesExactly(
                        line -> assertThat(line).endsWith("with 7 to 7 threads"),
                        line -> assertThat(line).endsWith("with 3 to 3 threads"));
        context.close();
        Waits.eventually("no request thread is left", () -> requestThreads() == 0);
    }

    private static void register(GenericApplicationContext context, Object bean) {
        var definition = new RootBeanDefinition(bean.getClass());
        definition.setInstanceSupplier(() -> bean);
        context.registerBeanDefinition("ownFactory", definition);
    }

    /** By reflection, because the two lines of Boot name the class and the method differently. */
    private static Object factoryWith(Connector additional) throws ReflectiveOperationException {
        boolean boot3 = SpringBootVersion.getVersion().startsWith("3.");
        Class<?> type = Class.forName("org.springframework.boot." + (boot3 ? "web.embedded.tomcat" : "tomcat.servlet")
                + ".TomcatServletWebServerFactory");
        Object factory = type.getConstructor().newInstance();
        type.getMethod(boot3 ? "addAdditionalTomcatConnectors" : "addAdditionalConnectors", Connector[].class)
                .invoke(factory, (Object) new Connector[] {additional});
        return factory;
    }

    @Test
    void aServerWithoutAPortStartsAndLeavesNoThread() {
        serve(ENABLED + "server.port=-1");
        context.close();

        assertThat(log()).doesNotContain("ERROR");
        Waits.eventually("no request thread is left", () -> requestThreads() == 0);
    }

    private static long requestThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("http-.*-exec-\\d+"))
                .count();
    }

    private Gate gate() {
        return context.getBean(Pages.class).gate;
    }

    private HeddleExecutor pool() throws ReflectiveOperationException {
        return ((TomcatExecutor) connector().getProtocolHandler().getExecutor()).pool();
    }

    /** By reflection, because the two lines of Boot keep these types in different packages. */
    private Connector connector() throws ReflectiveOperationException {
        Object server = context.getClass().getMethod("getWebServer").invoke(context);
        return ((Tomcat) server.getClass().getMethod("getTomcat").invoke(server)).getConnector();
    }
}
