package io.heddle.jmh;

import io.heddle.HeddleExecutor;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Tasks that sleep for a millisecond arrive at twice the rate that the pool can serve, or all at once, whatever
 * becomes of them. Both pools have a queue of 10,000, and the builder's has a {@code maxQueueWait} too.
 *
 * <p>Capacity is what a JDK pool of the same size completes from a backlog, measured in each fork. A round starts with
 * an empty queue, and counts only the work that is completed while tasks arrive. A figure for the wait is the mean of
 * the rounds' percentiles. JMH's own score means nothing here.
 */
@Warmup(iterations = 1, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 2, time = 100, timeUnit = TimeUnit.MILLISECONDS)
public class Overload extends ExecutorBenchmark {
    static final Duration BOUND = Duration.ofMillis(20);

    private static final int WORKERS = 8;
    private static final int QUEUE_CAPACITY = 10_000;
    private static final long TASK_NANOS = 1_000_000;
    private static final int CALIBRATION_TASKS = 500 * WORKERS;
    private static final int TASKS_BEFORE_BURST = 25 * WORKERS;
    private static final int BURST_TASKS = 500 * WORKERS;

    /** Long enough for the JDK's queue to fill. */
    private static final int ROUND_SECONDS = 2;

    /** A pool that limits the number of waiting tasks, and one that limits their wait as well. */
    public enum Shedding implements Peer {
        JDK,
        HEDDLE_BUILDER
    }

    /** Totals for an iteration. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        public long rounds;
        public long tailNanos;
        public long completed;
        public long possible;
        public long rejected;
    }

    @Param
    public Shedding pool;

    private double capacityPerNano;

    @Override
    ExecutorService newExecutor(int workers) {
        return switch (pool) {
            case JDK ->
                new ThreadPoolExecutor(
                        workers, workers, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(QUEUE_CAPACITY));
            case HEDDLE_BUILDER ->
                HeddleExecutor.builder("benchmark")
                        .threads(workers)
                        .queueCapacity(QUEUE_CAPACITY)
                        .maxQueueWait(BOUND)
                        .build();
        };
    }

    @Setup
    public void measureCapacity() throws InterruptedException {
        ExecutorService reference = Executors.newFixedThreadPool(WORKERS);
        Batch backlog = new Batch(CALIBRATION_TASKS, Overload::sleep);
        // The first batch starts the threads and warms the code.
        backlog.runOn(reference);
        long start = System.nanoTime();
        backlog.runOn(reference);
        capacityPerNano = (double) CALIBRATION_TASKS / (System.nanoTime() - start);
        reference.shutdown();
        Termination.await(reference);
    }

    @Benchmark
    @OutputTimeUnit(TimeUnit.SECONDS)
    @Workload(
            title = "Twice the capacity in 1 ms tasks, `maxQueueWait` 20 ms, 8 workers",
            workers = WORKERS,
            metrics = {Metric.TAIL_WAIT, Metric.COMPLETED_WORK})
    public void twiceTheCapacity(Counters counters) throws InterruptedException {
        int perSecond = (int) (2 * capacityPerNano * TimeUnit.SECONDS.toNanos(1));
        long[] waits = new long[perSecond * ROUND_SECONDS];
        Semaphore finished = new Semaphore(0);
        int accepted = 0;

        long start = System.nanoTime();
        Pace pace = new Pace(perSecond);
        for (int offered = 0; offered < waits.length; offered++) {
            pace.awaitTurn();
            if (offer(waits, accepted, finished)) {
                accepted++;
            }
        }
        counters.completed += finished.availablePermits();
        counters.possible += Math.round(capacityPerNano * (System.nanoTime() - start));

        countWaits(waits, accepted, finished, counters);
    }

    @Benchmark
    @OutputTimeUnit(TimeUnit.SECONDS)
    @Workload(
            title = "A burst of 4,000 tasks of 1 ms, `maxQueueWait` 20 ms, 8 workers: p99 wait of accepted tasks",
            workers = WORKERS,
            metrics = Metric.TAIL_WAIT)
    public void burst(Counters counters) throws InterruptedException {
        // A pool can predict a wait only once it has timed some tasks. These come too few at a time to be refused.
        Batch oneForEachWorker = new Batch(WORKERS, Overload::sleep);
        for (int timed = 0; timed < TASKS_BEFORE_BURST; timed += WORKERS) {
            oneForEachWorker.runOn(executor);
        }

        long[] waits = new long[BURST_TASKS];
        Semaphore finished = new Semaphore(0);
        int accepted = 0;
        for (int offered = 0; offered < waits.length; offered++) {
            if (offer(waits, accepted, finished)) {
                accepted++;
            }
        }
        countWaits(waits, accepted, finished, counters);
    }

    private static void countWaits(long[] waits, int accepted, Semaphore finished, Counters counters)
            throws InterruptedException {
        finished.acquire(accepted);
        Arrays.sort(waits, 0, accepted);
        counters.rounds++;
        counters.tailNanos += waits[accepted * 99 / 100];
        counters.rejected += waits.length - accepted;
    }

    private boolean offer(long[] waits, int slot, Semaphore finished) {
        long submitted = System.nanoTime();
        try {
            executor.execute(() -> {
                waits[slot] = System.nanoTime() - submitted;
                sleep();
                finished.release();
            });
            return true;
        } catch (RejectedExecutionException shed) {
            return false;
        }
    }

    /** Parks in a loop, since a wake-up that the pool left behind would cut a single park short. */
    private static void sleep() {
        long deadline = System.nanoTime() + TASK_NANOS;
        for (long left = TASK_NANOS; left > 0; left = deadline - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }
}
