package io.heddle.micrometer;

import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.testing.Cleanup;
import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Pools that take one name in turn. Each is known by its size. */
class SuccessionTest {
    @RegisterExtension
    final Cleanup cleanup = new Cleanup();

    static Stream<MeterRegistry> registries() {
        var filtered = new SimpleMeterRegistry();
        filtered.config().commonTags("region", "north");
        return Stream.of(
                new SimpleMeterRegistry(),
                new PrometheusMeterRegistry(PrometheusConfig.DEFAULT),
                filtered,
                new CompositeMeterRegistry(
                        Clock.SYSTEM, List.of(new PrometheusMeterRegistry(PrometheusConfig.DEFAULT))));
    }

    @ParameterizedTest
    @MethodSource("registries")
    void aTerminatedPoolGivesWay(MeterRegistry registry) {
        HeddleExecutor old = bind(registry, 2);
        run(old, 3);
        int meters = registry.getMeters().size();
        shutDownAndAwait(old);
        System.gc();

        run(bind(registry, 5), 1);

        assertShows(registry, 5, 1);
        assertThat(registry.getMeters()).hasSize(meters);
    }

    @ParameterizedTest
    @MethodSource("registries")
    void aReplacementThatWasBoundEarlyTakesOverAtShutdownAndTheCountsCarryOn(MeterRegistry registry) {
        HeddleExecutor old = bind(registry, 2);
        run(old, 3);
        run(bind(registry, 5), 1);
        assertShows(registry, 2, 3);

        run(old, 1);
        old.shutdown();

        assertShows(registry, 5, 5);
    }

    @Test
    void aPoolThatIsStillFinishingItsTasksGivesWay() {
        var registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        HeddleExecutor old = bind(registry, 2);
        old.execute(cleanup.gate());
        old.shutdown();

        bind(registry, 5);

        assertThat(Scrape.of(registry).value("executor_pool_max_threads", "orders"))
                .isEqualTo(5);
    }

    @Test
    void shortLivedPoolsNeitherDisplaceALastingOneNorLoseItsSuccessor() {
        var registry = new SimpleMeterRegistry();
        HeddleExecutor lasting = bind(registry, 2);
        bind(registry, 5);
        for (int i = 0; i < 20; i++) {
            bind(registry, 9).shutdown();
        }
        assertShows(registry, 2, 0);

        lasting.shutdown();
        assertShows(registry, 5, 0);
    }

    @Test
    void metersThatTheApplicationRemovedMakeRoomAtOnce() {
        var registry = new SimpleMeterRegistry();
        bind(registry, 2);
        registry.clear();

        bind(registry, 5);

        assertShows(registry, 5, 0);
    }

    @Test
    void aRegistryIsNotKeptAliveByItsPools() {
        var registry = new WeakReference<>(usedRegistry());

        eventually("it is collected", () -> {
            System.gc();
            return registry.refersTo(null);
        });
    }

    private MeterRegistry usedRegistry() {
        var registry = new CompositeMeterRegistry(Clock.SYSTEM, List.of(new SimpleMeterRegistry()));
        bind(registry, 2);
        return registry;
    }

    private HeddleExecutor bind(MeterRegistry registry, int threads) {
        HeddleExecutor pool =
                cleanup.manage(HeddleExecutor.builder("orders").threads(threads).build());
        new HeddleMetrics(pool).bindTo(registry);
        return pool;
    }

    private static void run(HeddleExecutor pool, int tasks) {
        long expected = pool.getCompletedTaskCount() + tasks;
        for (int i = 0; i < tasks; i++) {
            pool.execute(() -> {});
        }
        awaitCompleted(pool, expected);
    }

    private static void assertShows(MeterRegistry registry, int threads, int tasks) {
        assertThat(registry.get("executor.pool.max").gauge().value()).isEqualTo(threads);
        assertThat(registry.get("executor.completed").functionCounter().count()).isEqualTo(tasks);
        assertThat(registry.get("heddle.executor").functionTimer().count()).isEqualTo(tasks);
        if (registry instanceof CompositeMeterRegistry composite) {
            composite.getRegistries().forEach(member -> assertShows(member, threads, tasks));
        }
    }
}
