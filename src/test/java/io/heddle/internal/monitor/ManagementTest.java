package io.heddle.internal.monitor;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.time.Duration.ofMillis;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.Distribution;
import io.heddle.HeddleExecutor;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.PoolMXBean;
import io.heddle.PoolStats;
import io.heddle.testing.Gate;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanInfo;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The MXBean, through the platform's server. */
class ManagementTest extends ObservationFixture {
    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();

    private HeddleExecutor managed(String name) {
        return cleanup.manage(HeddleExecutor.builder(name)
                .threads(1, 2)
                .queueCapacity(3)
                .jmx()
                .build());
    }

    private static ObjectName named(String value) throws JMException {
        return new ObjectName("io.heddle:type=Pool,name=" + value);
    }

    private PoolMXBean bean(String value) throws JMException {
        return JMX.newMXBeanProxy(server, named(value), PoolMXBean.class);
    }

    @Test
    void aPoolIsRegisteredOnlyIfItAsks() throws JMException {
        cleanup.manage(HeddleExecutor.builder("private").build());
        managed("public");

        assertThat(server.isRegistered(named("private"))).isFalse();
        assertThat(server.isRegistered(named("public"))).isTrue();
    }

    @Test
    void theAttributesAreTheStatistics() throws JMException {
        var pool = managed("figures");
        PoolMXBean bean = bean("figures");
        pool.resize(1, 1, 7);
        assertFails(pool.submit(failing(failure)));
        execute(pool, 4, computing(ofMillis(1)));
        statsAfter(5, pool);
        pool.resize(1, 2, 3);
        occupy(pool);
        occupy(pool);
        execute(pool, 3, NOTHING);
        for (int i = 0; i < 4; i++) {
            assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        }
        pool.resize(1, 2, 6);

        assertThat(List.of(bean.getThreads(), bean.getActiveThreads(), bean.getLargestThreads(), bean.getMaxThreads()))
                .containsOnly(2);
        assertThat(List.of(bean.getCoreThreads(), bean.getQueueSize(), bean.getQueueCapacity()))
                .containsExactly(1, 3, 6);
        assertThat(List.of(bean.getCompleted(), bean.getFailed(), bean.getRejected()))
                .containsExactly(5L, 1L, 4L);
        PoolStats stats = pool.stats();
        assertThat(bean.getQueueWaitP50Millis()).isEqualTo(millis(stats.queueWait(), 50));
        assertThat(bean.getQueueWaitP99Millis()).isEqualTo(millis(stats.queueWait(), 99));
        assertThat(bean.getRunTimeP50Millis()).isEqualTo(millis(stats.runTime(), 50));
        assertThat(bean.getRunTimeP99Millis()).isEqualTo(millis(stats.runTime(), 99));
    }

    private static double millis(Optional<Distribution> distribution, double percentile) {
        return distribution.orElseThrow().percentile(percentile).toNanos() / 1e6;
    }

    @Test
    void percentilesThatAreNotKnownAreNull() throws JMException {
        managed("new");

        for (String attribute :
                List.of("QueueWaitP50Millis", "QueueWaitP99Millis", "RunTimeP50Millis", "RunTimeP99Millis")) {
            assertThat(server.getAttribute(named("new"), attribute))
                    .as(attribute)
                    .isNull();
        }
    }

    @Test
    void resizingTakesEffectOnTheLivePool() throws JMException {
        var pool = managed("resized");
        Gate gate = cleanup.gate();
        execute(pool, 5, gate);
        gate.awaitArrivals(2);

        bean("resized").resize(3, 4);
        gate.awaitArrivals(4);
        bean("resized").resize(5, 6, 7);
        gate.awaitArrivals(5);

        assertThat(pool.stats())
                .returns(5, PoolStats::coreThreads)
                .returns(6, PoolStats::maxThreads)
                .returns(7, PoolStats::queueCapacity);
    }

    @Test
    void aBadResizeIsRefusedAndChangesNothing() throws JMException {
        var pool = managed("unchanged");
        PoolMXBean bean = bean("unchanged");

        assertThatIllegalArgumentException().isThrownBy(() -> bean.resize(5, 4));
        assertThatIllegalArgumentException().isThrownBy(() -> bean.resize(4, 5, -1));

        assertThat(pool.stats())
                .returns(1, PoolStats::coreThreads)
                .returns(2, PoolStats::maxThreads)
                .returns(3, PoolStats::queueCapacity);
    }

    @Test
    void aSchedulerIsResizedDiagnosedAndUnregistered() throws JMException {
        var scheduler = cleanup.manage(HeddleScheduledExecutor.builder("timers")
                .threads(1)
                .onFailure(thrown -> {})
                .jmx()
                .build());
        PoolMXBean bean = bean("timers");
        assertFails(scheduler.scheduleAtFixedRate(throwing(failure), 0, 1, HOURS));

        bean.resize(3, 3);

        assertThat(scheduler.getCorePoolSize()).isEqualTo(3);
        assertThatThrownBy(() -> bean.resize(1, 1, 1)).isInstanceOf(UnsupportedOperationException.class);
        assertThat(bean.diagnose()).containsExactly(scheduler.diagnose().get(0).toString());
        shutDownAndAwait(scheduler);
        assertThat(server.isRegistered(named("timers"))).isFalse();
    }

    @Test
    void theBeanStaysUntilTerminationAndNoLonger() throws JMException {
        var pool = managed("ending");
        Gate gate = occupy(pool);

        pool.shutdown();
        assertThat(server.isRegistered(named("ending"))).isTrue();

        gate.open();
        awaitTermination(pool);
        assertThat(server.isRegistered(named("ending"))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"two words", "a,type=b", "a:b", "*", "why?", "\"quoted\"", "back\\slash", "new\nline", "größe"})
    void aNameWithOddCharactersIsQuoted(String name) throws JMException {
        var pool = managed(name);

        assertThat(bean(ObjectName.quote(name)).getQueueCapacity()).isEqualTo(3);

        shutDownAndAwait(pool);
        assertThat(server.isRegistered(named(ObjectName.quote(name)))).isFalse();
    }

    @Test
    void poolsWithOneNameGetABeanEach() throws JMException {
        var first = managed("twin");
        managed("twin").resize(2, 20);
        managed("twin").resize(3, 30);
        assertThat(bean("twin").getMaxThreads()).isEqualTo(2);

        shutDownAndAwait(first);

        assertThat(server.isRegistered(named("twin"))).isFalse();
        assertThat(bean("twin,instance=2").getMaxThreads()).isEqualTo(20);
        assertThat(bean("twin,instance=3").getMaxThreads()).isEqualTo(30);
    }

    @Test
    void aPoolWhoseBeanWasRemovedLeavesItsSuccessorsAlone() throws JMException {
        var first = managed("reused");
        server.unregisterMBean(named("reused"));
        managed("reused");

        shutDownAndAwait(first);

        assertThat(server.isRegistered(named("reused"))).isTrue();
    }

    @Test
    void theOperationsHaveNamedParameters() throws Exception {
        cleanup.manage(HeddleExecutor.builder("named-parameters").jmx().build());

        MBeanInfo info = ManagementFactory.getPlatformMBeanServer()
                .getMBeanInfo(new ObjectName("io.heddle:type=Pool,name=named-parameters"));

        assertThat(Stream.of(info.getOperations())
                        .map(operation -> operation.getName()
                                + Stream.of(operation.getSignature())
                                        .map(MBeanParameterInfo::getName)
                                        .toList()))
                .containsExactlyInAnyOrder("diagnose[]", "resize[core, max]", "resize[core, max, capacity]");
    }
}
