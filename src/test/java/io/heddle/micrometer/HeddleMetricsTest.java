package io.heddle.micrometer;

import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleQueue;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.testing.Cleanup;
import io.heddle.testing.Gate;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HeddleMetricsTest {
    @RegisterExtension
    final Cleanup cleanup = new Cleanup();

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    @Test
    void showsThreadsAndQueueAsTheyChange() {
        HeddleExecutor pool = cleanup.manage(
                HeddleExecutor.builder("orders").threads(1, 2).queueCapacity(8).build());
        new HeddleMetrics(pool).bindTo(registry);
        Gate gate = cleanup.gate();
        for (int i = 0; i < 5; i++) {
            pool.execute(gate);
        }
        gate.awaitArrivals(2);

        Scrape busy = Scrape.of(registry);
        assertThat(busy.value("executor_active_threads", "orders")).isEqualTo(2);
        assertThat(busy.value("executor_pool_core_threads", "orders")).isEqualTo(1);
        assertThat(busy.value("executor_pool_max_threads", "orders")).isEqualTo(2);
        assertThat(busy.value("executor_queued_tasks", "orders")).isEqualTo(3);
        assertThat(busy.value("executor_queue_remaining_tasks", "orders")).isEqualTo(5);

        pool.resize(1, 2, 1);
        assertThat(Scrape.of(registry).value("executor_queue_remaining_tasks", "orders"))
                .isZero();

        gate.open();
        awaitCompleted(pool, 5);
        Scrape idle = Scrape.of(registry);
        assertThat(idle.value("executor_active_threads", "orders")).isZero();
        assertThat(idle.value("executor_pool_size_threads", "orders")).isEqualTo(2);
        assertThat(idle.value("executor_queued_tasks", "orders")).isZero();
    }

    @Test
    void countsCompletionsFailuresAndRejections() {
        HeddleExecutor pool = cleanup.manage(HeddleExecutor.builder("orders").build());
        new HeddleMetrics(pool).bindTo(registry);
        assertThat(Scrape.of(registry).value("heddle_executor_failed_tasks_total", "orders"))
                .isZero();

        pool.execute(() -> {});
        pool.execute(() -> {});
        Future<?> failing = pool.submit(() -> Integer.parseInt("none"));
        assertThatThrownBy(failing::get).hasCauseInstanceOf(NumberFormatException.class);
        shutDownAndAwait(pool);
        for (int i = 0; i < 2; i++) {
            assertThatThrownBy(() -> pool.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
        }

        Scrape scrape = Scrape.of(registry);
        assertThat(scrape.value("executor_completed_tasks_total", "orders")).isEqualTo(3);
        assertThat(scrape.value("heddle_executor_failed_tasks_total", "orders")).isEqualTo(1);
        assertThat(scrape.value("heddle_executor_rejected_tasks_total", "orders"))
                .isEqualTo(2);
    }

    @Test
    void countsTasksThatMissTheirDeadline() {
        HeddleExecutor pool = cleanup.manage(HeddleExecutor.builder("orders")
                .threads(1)
                .deadline(Duration.ofSeconds(1))
                .build());
        new HeddleMetrics(pool).bindTo(registry);
        assertThat(Scrape.of(registry).samples())
                .containsEntry("heddle_executor_expired_tasks_total{name=\"orders\"}", 0.0)
                .containsEntry("heddle_executor_overran_tasks_total{name=\"orders\"}", 0.0);

        var release = new Semaphore(0);
        try {
            pool.submit(() -> release.acquireUninterruptibly());
            pool.submit(() -> {});
            pool.submit(() -> {});
            eventually(
                    "all three are late",
                    () -> pool.stats().expired() + pool.stats().overran() == 3);
        } finally {
            release.release();
        }

        Scrape scrape = Scrape.of(registry);
        assertThat(scrape.value("heddle_executor_expired_tasks_total", "orders"))
                .isEqualTo(2);
        assertThat(scrape.value("heddle_executor_overran_tasks_total", "orders"))
                .isEqualTo(1);
    }

    @Test
    void showsTheChosenSizeOnlyWhileThePoolSizesItself() {
        HeddleExecutor fixed = cleanup.manage(HeddleExecutor.builder("orders").build());
        HeddleExecutor selfSizing =
                cleanup.manage(HeddleExecutor.builder("orders").selfSizing(1).build());
        new HeddleMetrics(fixed).bindTo(registry);
        new HeddleMetrics(selfSizing).bindTo(registry);
        assertThat(Scrape.of(registry).value("heddle_executor_pool_chosen_threads", "orders"))
                .isNaN();

        shutDownAndAwait(fixed);
        assertThat(Scrape.of(registry).value("heddle_executor_pool_chosen_threads", "orders"))
                .isEqualTo(1);

        selfSizing.resize(5, 9);
        assertThat(Scrape.of(registry).value("heddle_executor_pool_chosen_threads", "orders"))
                .isEqualTo(5);
    }

    @Test
    void showsAScheduler() {
        HeddleScheduledExecutor scheduler =
                cleanup.manage(HeddleScheduledExecutor.builder("timers").build());
        new HeddleMetrics(scheduler).bindTo(registry);
        scheduler.schedule(() -> {}, 1, HOURS);
        scheduler.schedule(() -> {}, 0, HOURS);
        awaitCompleted(scheduler, 1);

        Scrape scrape = Scrape.of(registry);
        assertThat(scrape.value("executor_queued_tasks", "timers")).isEqualTo(1);
        assertThat(scrape.value("heddle_executor_seconds_count", "timers")).isEqualTo(1);
        assertThat(scrape.value("heddle_executor_idle_seconds_count", "timers")).isEqualTo(1);
    }

    @Test
    void everyMeterHasTheGivenNameAndTags() {
        HeddleExecutor pool = cleanup.manage(HeddleExecutor.builder("orders").build());
        new HeddleMetrics(pool, "renamed", Tags.of("zone", "north", "name", "ignored")).bindTo(registry);

        assertThat(Scrape.of(registry).samples().keySet())
                .isNotEmpty()
                .allSatisfy(series -> assertThat(series).contains("name=\"renamed\"", "zone=\"north\""));
    }

    @Test
    void refusesBadArguments() {
        HeddleExecutor pool = cleanup.manage(new HeddleExecutor(1, 1, 0, SECONDS, new HeddleQueue<>()));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> new HeddleMetrics(pool, " "))
                .withMessageContaining("blank");
        assertThatNullPointerException()
                .isThrownBy(() -> new HeddleMetrics(null))
                .withMessage("pool must not be null");
        assertThatNullPointerException()
                .isThrownBy(() -> new HeddleMetrics(pool, null))
                .withMessage("name must not be null");
        assertThatNullPointerException()
                .isThrownBy(() -> new HeddleMetrics(pool, "orders", null))
                .withMessage("tags must not be null");
    }

    @Test
    void theMetersOutliveTheBinder() {
        HeddleExecutor pool =
                cleanup.manage(HeddleExecutor.builder("orders").selfSizing(2).build());
        awaitCollection(bindAndForget(pool));
        pool.execute(() -> {});
        awaitCompleted(pool, 1);

        Scrape scrape = Scrape.of(registry);
        assertThat(scrape.samples().values()).noneMatch(value -> value.isNaN());
        assertThat(scrape.value("executor_completed_tasks_total", "orders")).isEqualTo(1);
        assertThat(scrape.value("heddle_executor_seconds_count", "orders")).isEqualTo(1);
    }

    @Test
    void theMetersDoNotKeepThePoolAlive() {
        awaitCollection(useAndForgetAPool());

        Scrape scrape = Scrape.of(registry);
        assertThat(scrape.value("executor_pool_size_threads", "orders")).isNaN();
        assertThat(scrape.value("executor_completed_tasks_total", "orders")).isEqualTo(1);
    }

    private WeakReference<?> bindAndForget(HeddleExecutor pool) {
        var binder = new HeddleMetrics(pool);
        binder.bindTo(registry);
        return new WeakReference<>(binder);
    }

    private WeakReference<?> useAndForgetAPool() {
        HeddleExecutor pool = HeddleExecutor.builder("orders").build();
        new HeddleMetrics(pool).bindTo(registry);
        pool.execute(() -> {});
        shutDownAndAwait(pool);
        assertThat(Scrape.of(registry).value("heddle_executor_seconds_count", "orders"))
                .isEqualTo(1);
        return new WeakReference<>(pool);
    }

    private static void awaitCollection(WeakReference<?> reference) {
        eventually("it is collected", () -> {
            System.gc();
            return reference.refersTo(null);
        });
    }
}
