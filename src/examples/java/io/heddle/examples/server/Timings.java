package io.heddle.examples.server;

import java.util.stream.LongStream;

/** How long each of some requests took, and how long they took together. */
final class Timings {
    static final Timings NONE = new Timings(LongStream.empty(), 0);

    private final long[] sortedLatencyNanos;
    private final long elapsedNanos;

    Timings(LongStream latencyNanos, long elapsedNanos) {
        this.sortedLatencyNanos = latencyNanos.sorted().toArray();
        this.elapsedNanos = elapsedNanos;
    }

    Timings plus(Timings other) {
        return new Timings(
                LongStream.concat(LongStream.of(sortedLatencyNanos), LongStream.of(other.sortedLatencyNanos)),
                elapsedNanos + other.elapsedNanos);
    }

    int requests() {
        return sortedLatencyNanos.length;
    }

    double requestsPerSecond() {
        return requests() * 1e9 / elapsedNanos;
    }

    /** The least latency that the given percentage of requests did not exceed, or NaN if there were none. */
    double latencyMillis(double percentile) {
        if (requests() == 0) {
            return Double.NaN;
        }
        int rank = (int) Math.ceil(percentile * requests() / 100);
        return sortedLatencyNanos[rank - 1] / 1e6;
    }
}
