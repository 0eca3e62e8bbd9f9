package io.heddle.jmh;

import io.heddle.HeddleExecutor;
import io.heddle.Share;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Tenants whose tasks sleep share one pool. The JDK's knows nothing of them. JMH's own score means nothing here. */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 1)
@Measurement(iterations = 2)
public class FairShares extends ExecutorBenchmark {
    private static final int WORKERS = 4;
    private static final int HEAVY_WEIGHT = 3;
    private static final long MILLISECOND = 1_000_000;
    private static final int QUIET_TASKS = 100;

    /** An iteration's figure. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        public double shareOfFair;
    }

    /** A tenant that always has a number of tasks in the pool, since each submits the next. */
    private final class Busy implements Runnable {
        final LongAdder workerNanos = new LongAdder();
        private final Executor entrance;
        private final long taskNanos;
        private final Phaser running = new Phaser(1);
        private volatile boolean stopped;

        Busy(String name, int tasks, long taskNanos) {
            this.taskNanos = taskNanos;
            entrance = entranceOf(name);
            running.bulkRegister(tasks);
            for (int number = 0; number < tasks; number++) {
                entrance.execute(this);
            }
        }

        @Override
        public void run() {
            if (stopped) {
                running.arrive();
                return;
            }
            long start = System.nanoTime();
            try {
                Pause.forNanos(taskNanos);
            } catch (InterruptedException interrupt) {
                throw new IllegalStateException(interrupt);
            }
            workerNanos.add(System.nanoTime() - start);
            entrance.execute(this);
        }

        void stop() {
            stopped = true;
            running.arriveAndAwaitAdvance();
        }
    }

    @Param
    public LaneCost.Host pool;

    @Override
    ExecutorService newExecutor(int workers) {
        return pool == LaneCost.Host.JDK
                ? Executors.newFixedThreadPool(workers)
                : HeddleExecutor.builder("benchmark")
                        .threads(workers)
                        .tenant("heavy", Share.ofWeight(HEAVY_WEIGHT))
                        .build();
    }

    private Executor entranceOf(String tenant) {
        return executor instanceof HeddleExecutor heddle ? heddle.lane().tenant(tenant) : executor;
    }

    @Benchmark
    @Workload(
            title =
                    "Time of a tenant of weight 1 with tasks of 20 ms, beside one of weight 3 with tasks of 1 ms, 4 workers",
            workers = WORKERS,
            metrics = Metric.SHARE_OF_FAIR)
    public void unevenTasks(Counters counters) throws InterruptedException {
        Busy heavy = new Busy("heavy", 50, MILLISECOND);
        Busy slow = new Busy("slow", 50, 20 * MILLISECOND);
        TimeUnit.SECONDS.sleep(2);
        double slowNanos = (double) slow.workerNanos.sum();
        counters.shareOfFair = (HEAVY_WEIGHT + 1) * slowNanos / (slowNanos + heavy.workerNanos.sum());
        heavy.stop();
        slow.stop();
    }

    @Benchmark
    @Workload(
            title = "A quiet tenant's wait behind 5,000 tasks of 1 ms, 4 workers",
            workers = WORKERS,
            metrics = {Metric.MEDIAN, Metric.TAIL})
    public void quietTenant(Percentiles percentiles) throws InterruptedException {
        Busy busy = new Busy("busy", 5_000, MILLISECOND);
        Executor quiet = entranceOf("quiet");
        long[] waits = new long[QUIET_TASKS];
        var tasks = new CompletableFuture<?>[QUIET_TASKS];
        for (int number = 0; number < QUIET_TASKS; number++) {
            Pause.forNanos(5 * MILLISECOND);
            int slot = number;
            long submitted = System.nanoTime();
            tasks[number] = CompletableFuture.runAsync(() -> waits[slot] = System.nanoTime() - submitted, quiet);
        }
        CompletableFuture.allOf(tasks).join();
        busy.stop();
        Arrays.sort(waits);
        percentiles.addRound(waits);
    }
}
