package io.heddle;

import io.heddle.internal.measure.Histogram;
import io.heddle.internal.util.Text;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;

/**
 * How long some tasks waited or ran. It is immutable, and has at least one task.
 *
 * <p>Durations are kept to within about 3%. Above some ten thousand tasks a second they come from a sample, in which
 * each timed task stands for those around it.
 */
public final class Distribution {
    private final long[] counts;
    private final long count;

    private Distribution(long[] counts, long count) {
        this.counts = counts;
        this.count = count;
    }

    static Optional<Distribution> of(long[] counts) {
        long count = Arrays.stream(counts).sum();
        return count == 0 ? Optional.empty() : Optional.of(new Distribution(counts, count));
    }

    /**
     * Returns the duration that the given share of the tasks did not exceed.
     *
     * @param percentile from 0, for the shortest, to 100, for the longest
     * @return the duration
     * @throws IllegalArgumentException if {@code percentile} is out of range
     */
    public Duration percentile(double percentile) {
        if (!(percentile >= 0 && percentile <= 100)) {
            throw new IllegalArgumentException("percentile must be from 0 to 100, but is " + percentile);
        }
        // In binary, 99.04% of 10,000 is a little over 9,904, which would round up to the next task.
        BigDecimal share = BigDecimal.valueOf(percentile)
                .multiply(BigDecimal.valueOf(count))
                .movePointLeft(2);
        long rank = Math.max(share.setScale(0, RoundingMode.CEILING).longValue(), 1);
        int bin = 0;
        for (long seen = counts[0]; seen < rank; seen += counts[bin]) {
            bin++;
        }
        return Duration.ofNanos(Histogram.middleOf(bin));
    }

    /**
     * Returns the number of tasks that were timed.
     *
     * @return the number, which is an estimate if they were sampled
     */
    public long count() {
        return count;
    }

    /**
     * Returns the sum of the durations.
     *
     * @return the sum
     */
    public Duration total() {
        Duration total = Duration.ZERO;
        for (int bin = 0; bin < counts.length; bin++) {
            if (counts[bin] > 0) {
                total = total.plus(Duration.ofNanos(Histogram.middleOf(bin)).multipliedBy(counts[bin]));
            }
        }
        return total;
    }

    /**
     * Returns the mean of the durations.
     *
     * @return the mean
     */
    public Duration mean() {
        return total().dividedBy(count);
    }

    @Override
    public String toString() {
        return "p50 " + Text.duration(percentile(50)) + ", p90 " + Text.duration(percentile(90)) + ", p99 "
                + Text.duration(percentile(99)) + ", max " + Text.duration(percentile(100));
    }
}
