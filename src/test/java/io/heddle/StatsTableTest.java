package io.heddle;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.internal.measure.Histogram;
import io.heddle.internal.measure.PoolFigures;
import io.heddle.internal.util.Text;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A snapshot as a person reads it. */
class StatsTableTest {
    private static PoolStats stats(String name, int max, int capacity, long[] waits, long[] runs) {
        var levels = new PoolFigures.Levels(2, max, 4, 3, 5, 17, capacity, -1, null);
        var counts = new PoolFigures.Counts(SECONDS.toNanos(90), 1200, 7, 9, 0, 0);
        return PoolStats.FACTORY.apply(
                new PoolFigures(new Object(), name, levels, counts, waits, runs, true, List.of()));
    }

    private static long[] spread(long median, long high, long tail, long longest) {
        var histogram = new Histogram();
        histogram.record(median, 50);
        histogram.record(high, 40);
        histogram.record(tail, 9);
        histogram.record(longest, 1);
        return histogram.snapshot();
    }

    @Test
    void theTableHasEveryFigureInColumns() {
        PoolStats stats = stats(
                "orders",
                8,
                100,
                spread(0, 20, 1_500, 40_000),
                spread(1_000_000, 25_000_000, 300_000_000, 2_000_000_000));

        assertThat(stats.toString()).isEqualToNormalizingNewlines("""
                Pool "orders", covering 90 s
                  threads     4 (3 active, largest 5, core 2, max 8)
                  queue       17 of 100
                  tasks       1200 completed, 7 failed, 9 rejected
                              p50       p90       p99       max
                  queue wait  0 ns      20 ns     1.5 us    39.9 us
                  run time    999 us    24.6 ms   294 ms    1.98 s""");
    }

    @Test
    void whatIsUnboundedOrUnknownIsSaidInWords() {
        PoolStats stats = stats("open", Integer.MAX_VALUE, Integer.MAX_VALUE, new long[0], new long[0]);

        assertThat(stats.toString().lines())
                .contains(
                        "Pool \"open\", covering 90 s",
                        "  threads     4 (3 active, largest 5, core 2)",
                        "  queue       17 (no bound)",
                        "  queue wait  not known",
                        "  run time    not known");
    }

    @ParameterizedTest
    @CsvSource({"0, 0 ns", "999, 999 ns", "1000, 1 us", "999600, 1 ms", "12345678, 12.3 ms", "3600000000000, 3600 s"})
    void aDurationHasThreeDigitsAndAUnit(long nanos, String text) {
        assertThat(Text.duration(nanos)).isEqualTo(text);
    }
}
