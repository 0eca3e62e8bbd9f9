package io.heddle.internal.selfsizing;

/**
 * The sum of some samples that were taken at one size.
 *
 * @param rounds how many {@linkplain Rounds rounds} it is made of
 * @param busyNanos the time that workers had a task, added up over all of them
 * @param waitingNanos for how much of the time tasks were held up by the pool's size
 */
record Measurement(
        int rounds, long nanos, long finished, long wasted, double busyNanos, long waitingNanos, RunTimes runTimes) {
    static final Measurement NONE = new Measurement(0, 0, 0, 0, 0, 0, RunTimes.NONE);

    private static final double SATURATED_SHARE = 0.9;
    private static final long LONG_ROUND_NANOS = 150_000_000;

    static Measurement of(Sample sample) {
        long nanos = sample.nanos();
        return new Measurement(
                0,
                nanos,
                sample.finished(),
                sample.wasted(),
                (double) sample.busy() * nanos,
                sample.waiting() ? nanos : 0,
                sample.runTimes());
    }

    Measurement plus(Measurement other) {
        return new Measurement(
                rounds + other.rounds,
                nanos + other.nanos,
                finished + other.finished,
                wasted + other.wasted,
                busyNanos + other.busyNanos,
                waitingNanos + other.waitingNanos,
                runTimes.plus(other.runTimes));
    }

    Measurement asOneRound() {
        return new Measurement(1, nanos, finished, wasted, busyNanos, waitingNanos, runTimes);
    }

    /** Returns the useful tasks per second. It is never 0, so that any two can be compared as a ratio. */
    double throughput() {
        return Math.max((double) (finished - wasted), 0.5) * 1e9 / nanos;
    }

    /** Returns the logarithm of the ratio of throughputs, which for a small difference is the relative gain. */
    double gainOver(Measurement other) {
        return Math.log(throughput() / other.throughput());
    }

    /** Returns the gain that Little's law gives for tasks of the typical length, or NaN if no task was timed. */
    double typicalGainOver(Measurement other) {
        return Math.log(meanBusy() / other.meanBusy()) - runTimes.slowdownFrom(other.runTimes);
    }

    double meanBusy() {
        return busyNanos / nanos;
    }

    /** Returns how long a task keeps a worker, by Little's law. */
    double meanTaskNanos() {
        return busyNanos / Math.max(finished, 1);
    }

    /** Only while tasks wait does the throughput show what the size is capable of, and not just what was asked of it. */
    boolean isSaturated() {
        return waitingNanos >= SATURATED_SHARE * nanos;
    }

    /** Returns the same rates with half the weight, which is how old measurements fade. */
    Measurement halved() {
        return rounds < 2 || finished < 2L * rounds
                ? this
                : new Measurement(
                        rounds / 2,
                        scaled(nanos),
                        finished / 2,
                        wasted / 2,
                        scaled((long) busyNanos),
                        scaled(waitingNanos),
                        runTimes.halved());
    }

    /** Halving a count rounds it, so times are scaled by what it really became. */
    private long scaled(long value) {
        long half = finished / 2;
        return Math.round((double) value * half / finished);
    }

    /** One round can be a fluke, unless it is a long one. */
    boolean isEnough() {
        return rounds >= 2 || (rounds == 1 && nanos >= LONG_ROUND_NANOS);
    }
}
