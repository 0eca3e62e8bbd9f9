package io.heddle.micrometer;

import static io.heddle.testing.Waits.awaitCompleted;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleQueue;
import io.heddle.testing.Cleanup;
import io.heddle.testing.Gate;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.distribution.DistributionStatisticConfig;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the meters with those that Micrometer itself gives a {@link ThreadPoolExecutor}. */
class BesideAJdkPoolTest {
    @RegisterExtension
    final Cleanup cleanup = new Cleanup();

    private final PrometheusMeterRegistry registry = newRegistry();
    private final ThreadPoolExecutor jdk =
            cleanup.manage(new ThreadPoolExecutor(2, 7, 1, SECONDS, new LinkedBlockingQueue<>(11)));
    private final HeddleExecutor heddle = cleanup.manage(new HeddleExecutor(2, 7, 1, SECONDS, new HeddleQueue<>(11)));

    private static PrometheusMeterRegistry newRegistry() {
        return new PrometheusMeterRegistry(PrometheusConfig.DEFAULT).throwExceptionOnRegistrationFailure();
    }

    @Test
    void hasEveryStandardMeterWithItsTypeUnitAndTags() {
        PrometheusMeterRegistry standard = newRegistry();
        new ExecutorServiceMetrics(jdk, "orders", Tags.of("zone", "north")).bindTo(standard);
        new HeddleMetrics(heddle, "orders", Tags.of("zone", "north")).bindTo(registry);

        assertThat(shapesIn(standard)).hasSize(7);
        assertThat(shapesIn(registry))
                .filteredOn(shape -> !shape.startsWith("heddle."))
                .containsExactlyInAnyOrderElementsOf(shapesIn(standard));
    }

    private static List<String> shapesIn(PrometheusMeterRegistry registry) {
        return registry.getMeters().stream()
                .map(Meter::getId)
                .map(id -> id.getName() + " " + id.getType() + " " + id.getBaseUnit() + " " + id.getTags())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void sharesARegistryAndGivesTheSameFigures(boolean heddleFirst) {
        heddle.setTiming(true);
        if (heddleFirst) {
            new HeddleMetrics(heddle, "heddle").bindTo(registry);
        }
        ExecutorService timedJdk = ExecutorServiceMetrics.monitor(registry, jdk, "jdk");
        if (!heddleFirst) {
            new HeddleMetrics(heddle, "heddle").bindTo(registry);
        }
        completeOneThenBlock(timedJdk, jdk);
        completeOneThenBlock(heddle, heddle);

        Scrape scrape = Scrape.of(registry);
        assertThat(scrape.types()).doesNotHaveDuplicates();
        assertThat(List.of(
                        "executor_completed_tasks_total",
                        "executor_active_threads",
                        "executor_queued_tasks",
                        "executor_queue_remaining_tasks",
                        "executor_pool_size_threads",
                        "executor_pool_core_threads",
                        "executor_pool_max_threads"))
                .allSatisfy(metric ->
                        assertThat(scrape.value(metric, "heddle")).isPositive().isEqualTo(scrape.value(metric, "jdk")));
        assertThat(List.of("executor_seconds_count", "executor_idle_seconds_count"))
                .allSatisfy(metric ->
                        assertThat(scrape.value("heddle_" + metric, "heddle")).isEqualTo(scrape.value(metric, "jdk")));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void leavesMicrometersHistogramsAloneEvenOnTheSamePool(boolean heddleFirst) {
        registry.config().meterFilter(new MeterFilter() {
            @Override
            public DistributionStatisticConfig configure(Meter.Id id, DistributionStatisticConfig config) {
                return DistributionStatisticConfig.builder()
                        .percentilesHistogram(true)
                        .build()
                        .merge(config);
            }
        });
        heddle.setTiming(true);
        if (heddleFirst) {
            new HeddleMetrics(heddle, "heddle").bindTo(registry);
        }
        ExecutorServiceMetrics.monitor(registry, jdk, "jdk").execute(() -> {});
        ExecutorService timedHeddle = ExecutorServiceMetrics.monitor(registry, heddle, "heddle");
        if (!heddleFirst) {
            new HeddleMetrics(heddle, "heddle").bindTo(registry);
        }
        timedHeddle.execute(() -> {});
        awaitCompleted(jdk, 1);
        awaitCompleted(heddle, 1);

        assertThat(Scrape.of(registry).samples())
                .containsEntry("executor_seconds_bucket{name=\"jdk\",le=\"+Inf\"}", 1.0)
                .containsEntry("executor_seconds_bucket{name=\"heddle\",le=\"+Inf\"}", 1.0)
                .containsEntry("heddle_executor_seconds_count{name=\"heddle\"}", 1.0);
    }

    private void completeOneThenBlock(ExecutorService entrance, ThreadPoolExecutor pool) {
        entrance.execute(() -> {});
        awaitCompleted(pool, 1);
        Gate gate = cleanup.gate();
        for (int i = 0; i < 6; i++) {
            entrance.execute(gate);
        }
        gate.awaitArrivals(2);
    }
}
