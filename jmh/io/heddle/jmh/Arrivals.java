package io.heddle.jmh;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;

/**
 * A seeded schedule of random arrivals, and what became of each. A task holds one of 8 connections for its length, so
 * more threads add no capacity. Times are in nanoseconds from the start of the schedule.
 *
 * <p>Only a task's own worker writes its finishing time, and that is read after the pool has terminated.
 */
final class Arrivals {
    static final int CONNECTIONS = 8;

    private static final Duration BURST_PERIOD = Duration.ofMillis(100);
    private static final Duration BURST = Duration.ofMillis(10);

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Arrival> arrivals = new ArrayList<>();
    private final TaskLengths lengths;
    private final double capacity;
    private long end;

    /** One task. */
    static final class Arrival {
        final long due;
        final long length;
        boolean refused;
        long finished = Long.MAX_VALUE;

        private Arrival(long due, long length) {
            this.due = due;
            this.length = length;
        }
    }

    /** The capacity is the sum of task lengths that can be served in a unit of time. */
    Arrivals(TaskLengths lengths, double capacity) {
        this.lengths = lengths;
        this.capacity = capacity;
    }

    Arrivals steady(double timesCapacity, Duration span) {
        double meanGap = lengths.meanNanos() / capacity / timesCapacity;
        for (double due = meanGap * random.nextExponential();
                due < span.toNanos();
                due += meanGap * random.nextExponential()) {
            arrivals.add(new Arrival(end + (long) due, lengths.nextNanos(random)));
        }
        end += span.toNanos();
        return this;
    }

    /** As many tasks as {@link #steady} adds, but all in the first 10 of every 100 milliseconds. */
    Arrivals bursts(double timesCapacity, Duration span) {
        for (long burst = 0; burst < span.dividedBy(BURST_PERIOD); burst++) {
            steady(timesCapacity * BURST_PERIOD.dividedBy(BURST), BURST);
            end += BURST_PERIOD.minus(BURST).toNanos();
        }
        return this;
    }

    /** Submits each task when it is due, gives the last ones some time, and ends the pool. */
    List<Arrival> playOn(ExecutorService pool, Duration grace) throws InterruptedException {
        Semaphore connections = new Semaphore(CONNECTIONS, true);
        long start = System.nanoTime();
        try {
            for (Arrival arrival : arrivals) {
                Pause.until(start + arrival.due);
                try {
                    pool.submit(() -> {
                        ServiceLoad.holdOneOf(connections, arrival.length).serve();
                        arrival.finished = System.nanoTime() - start;
                        return null;
                    });
                } catch (RejectedExecutionException refusal) {
                    arrival.refused = true;
                }
            }
            Pause.until(start + end + grace.toNanos());
        } finally {
            pool.shutdownNow();
        }
        Termination.await(pool);
        return arrivals;
    }
}
