package io.heddle.micrometer;

import static io.heddle.testing.Waits.awaitCompleted;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.heddle.Distribution;
import io.heddle.HeddleExecutor;
import io.heddle.HeddleQueue;
import io.heddle.PoolStats;
import io.heddle.testing.Cleanup;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TimingMetersTest {
    private static final String NAME = "orders";

    @RegisterExtension
    final Cleanup cleanup = new Cleanup();

    private final MockClock clock = new MockClock();
    private final PrometheusMeterRegistry registry =
            new PrometheusMeterRegistry(PrometheusConfig.DEFAULT, new PrometheusRegistry(), clock);

    @Test
    void showsThePoolsDistributionsInSeconds() {
        HeddleExecutor pool = bindUntimedPool(new HeddleQueue<>());
        pool.setTiming(true);
        run(pool, 200);

        assertShows("heddle_executor", pool.stats().runTime().orElseThrow());
        assertShows("heddle_executor_idle", pool.stats().queueWait().orElseThrow());
    }

    private void assertShows(String timer, Distribution expected) {
        Scrape scrape = Scrape.of(registry);
        assertThat(scrape.value(timer + "_seconds_count", NAME)).isEqualTo(200);
        assertSeconds(scrape.value(timer + "_seconds_sum", NAME), expected.total());
        Map.of("0.5", 50, "0.9", 90, "0.99", 99, "1", 100)
                .forEach((phi, percentile) -> assertSeconds(
                        scrape.percentile(timer + "_percentile_seconds", NAME, phi), expected.percentile(percentile)));
    }

    private static void assertSeconds(double actual, Duration expected) {
        assertThat(actual).isCloseTo(expected.toNanos() / 1e9, within(1e-12));
    }

    @Test
    void timesAreUnknownUntilTimingIsTurnedOn() {
        HeddleExecutor pool = bindUntimedPool(new HeddleQueue<>());
        run(pool, 2);
        assertUnknown("heddle_executor");
        assertUnknown("heddle_executor_idle");

        pool.setTiming(true);
        run(pool, 3);
        Scrape scrape = Scrape.of(registry);
        assertThat(scrape.value("heddle_executor_seconds_count", NAME)).isEqualTo(3);
        assertThat(scrape.value("heddle_executor_seconds_sum", NAME)).isPositive();
        assertThat(scrape.percentile("heddle_executor_idle_percentile_seconds", NAME, "1"))
                .isPositive();
    }

    @Test
    void theWaitInAQueueOfOnesOwnIsUnknown() {
        HeddleExecutor pool = bindUntimedPool(new LinkedBlockingQueue<>());
        pool.setTiming(true);
        run(pool, 3);

        assertUnknown("heddle_executor_idle");
        assertThat(longestRecentRun()).isPositive();
    }

    private void assertUnknown(String timer) {
        Scrape scrape = Scrape.of(registry);
        assertThat(scrape.samples()).doesNotContainKey(timer + "_seconds_sum{name=\"" + NAME + "\"}");
        assertThat(scrape.percentile(timer + "_percentile_seconds", NAME, "0.5"))
                .isNaN();
    }

    @Test
    void theTimersStandStillWhileTimingIsOff() {
        HeddleExecutor pool = bindUntimedPool(new HeddleQueue<>());
        pool.setTiming(true);
        run(pool, 3);
        double total = Scrape.of(registry).value("heddle_executor_seconds_sum", NAME);

        pool.setTiming(false);
        run(pool, 2);
        assertThat(Scrape.of(registry).value("heddle_executor_seconds_count", NAME))
                .isEqualTo(3);
        assertThat(Scrape.of(registry).value("heddle_executor_seconds_sum", NAME))
                .isEqualTo(total);
        assertThat(longestRecentRun()).isNaN();

        pool.setTiming(true);
        run(pool, 1);
        assertThat(Scrape.of(registry).value("heddle_executor_seconds_count", NAME))
                .isEqualTo(4);
    }

    @Test
    void percentilesKeepATaskForAMinuteOrTwo() {
        HeddleExecutor pool = bindUntimedPool(new HeddleQueue<>());
        pool.setTiming(true);
        run(pool, 1);

        for (int seconds = 15; seconds < 120; seconds += 15) {
            clock.addSeconds(15);
            assertThat(longestRecentRun()).as("after %d seconds", seconds).isPositive();
        }
        clock.addSeconds(15);
        assertThat(longestRecentRun()).isNaN();
        assertThat(Scrape.of(registry).value("heddle_executor_seconds_count", NAME))
                .isEqualTo(1);
    }

    @Test
    void aRareScrapeSeesTheTasksSinceThePreviousOne() {
        HeddleExecutor pool = bindUntimedPool(new HeddleQueue<>());
        pool.setTiming(true);
        run(pool, 1);

        clock.addSeconds(600);
        assertThat(longestRecentRun()).isPositive();
        clock.addSeconds(600);
        assertThat(longestRecentRun()).isNaN();
    }

    @Test
    void thePercentilesOfOneScrapeShareASnapshot() {
        class CountingPool extends HeddleExecutor {
            int snapshots;

            CountingPool() {
                super(1, 1, 0, SECONDS, new HeddleQueue<>());
            }

            @Override
            public PoolStats stats() {
                snapshots++;
                return super.stats();
            }
        }
        CountingPool pool = cleanup.manage(new CountingPool());
        new HeddleMetrics(pool, NAME).bindTo(registry);
        pool.snapshots = 0;

        for (int scrapes = 1; scrapes <= 2; scrapes++) {
            registry.get("heddle.executor.percentile").timeGauges().forEach(gauge -> gauge.value());
            registry.get("heddle.executor.idle.percentile").timeGauges().forEach(gauge -> gauge.value());
            assertThat(pool.snapshots).isEqualTo(scrapes);
        }
    }

    @Test
    void aPercentileReadAloneDoesNotGetAnOldSnapshot() {
        HeddleExecutor pool = bindUntimedPool(new HeddleQueue<>());
        pool.setTiming(true);
        assertThat(registry.get("heddle.executor.percentile")
                        .tag("phi", "0.5")
                        .timeGauge()
                        .value())
                .isNaN();

        run(pool, 1);
        clock.addSeconds(1);
        assertThat(registry.get("heddle.executor.percentile")
                        .tag("phi", "1")
                        .timeGauge()
                        .value())
                .isPositive();
    }

    private HeddleExecutor bindUntimedPool(BlockingQueue<Runnable> queue) {
        HeddleExecutor pool = cleanup.manage(new HeddleExecutor(1, 1, 0, SECONDS, queue));
        new HeddleMetrics(pool, NAME).bindTo(registry);
        return pool;
    }

    private double longestRecentRun() {
        return Scrape.of(registry).percentile("heddle_executor_percentile_seconds", NAME, "1");
    }

    /** Each task lasts for at least one tick of the clock, however coarse that is. */
    private static void run(HeddleExecutor pool, int tasks) {
        long expected = pool.getCompletedTaskCount() + tasks;
        for (int i = 0; i < tasks; i++) {
            pool.execute(() -> {
                long start = System.nanoTime();
                while (System.nanoTime() == start) {
                    Thread.onSpinWait();
                }
            });
        }
        awaitCompleted(pool, expected);
    }
}
