package io.heddle.jmh;

import io.heddle.HeddleScheduledExecutor;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** The cost of operations on a scheduler with many timers, each due in one to two hours. */
public class TimerOperationCost extends OperationCost {
    private static final long HOUR_NANOS = TimeUnit.HOURS.toNanos(1);

    /** The schedulers to compare. */
    public enum SchedulerMaker implements Peer {
        JDK,
        HEDDLE,
        HEDDLE_BUILDER,
        /** From the builder, with a {@code taskDecorator}. */
        HEDDLE_DECORATED
    }

    /** A trial on a scheduler that is started and ended for it. */
    private interface SchedulerTrial {
        double run(ScheduledThreadPoolExecutor scheduler, int size) throws Exception;
    }

    /** The least that a decorator makes of a task. */
    private record Wrapper(Runnable task) implements Runnable {
        @Override
        public void run() {
            task.run();
        }
    }

    @Param
    public SchedulerMaker pool;

    @Benchmark
    @Workload(
            title = "`schedule`",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void schedule(Counters counters) throws Exception {
        measureOnScheduler(counters, (scheduler, size) -> nanosEach(size, () -> fill(scheduler, size)));
    }

    @Benchmark
    @Workload(
            title = "`cancel` of a random timer",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void cancel(Counters counters) throws Exception {
        measureOnScheduler(counters, (scheduler, size) -> {
            List<Future<?>> timers = shuffled(fill(scheduler, size));
            return nanosEach(size, () -> timers.forEach(timer -> require(timer.cancel(false), "it is cancelled")));
        });
    }

    /** Removes what the queue shows, which with a decorator need not be the futures. */
    @Benchmark
    @Workload(
            title = "`remove` of a random timer",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void remove(Counters counters) throws Exception {
        measureOnScheduler(counters, (scheduler, size) -> {
            fill(scheduler, size);
            List<Runnable> timers = shuffled(List.copyOf(scheduler.getQueue()));
            require(timers.size() == size, "the queue shows every timer");
            return nanosEach(size, () -> timers.forEach(timer -> require(scheduler.remove(timer), "it is removed")));
        });
    }

    @Benchmark
    @Workload(
            title = "From a scheduler's `shutdown` to termination, per dropped timer",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void shutdown(Counters counters) throws Exception {
        measureOnScheduler(counters, (scheduler, size) -> {
            fill(scheduler, size);
            return nanosEach(size, () -> {
                scheduler.shutdown();
                Termination.await(scheduler);
            });
        });
    }

    private void measureOnScheduler(Counters counters, SchedulerTrial trial) throws Exception {
        measure(counters, size -> {
            ScheduledThreadPoolExecutor scheduler = newScheduler();
            scheduler.setRemoveOnCancelPolicy(true);
            scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
            scheduler.prestartCoreThread();
            try {
                return trial.run(scheduler, size);
            } finally {
                scheduler.shutdownNow();
                Termination.await(scheduler);
            }
        });
    }

    private ScheduledThreadPoolExecutor newScheduler() {
        return switch (pool) {
            case JDK -> new ScheduledThreadPoolExecutor(1);
            case HEDDLE -> new HeddleScheduledExecutor(1);
            case HEDDLE_BUILDER ->
                HeddleScheduledExecutor.builder("benchmark").threads(1).build();
            case HEDDLE_DECORATED ->
                HeddleScheduledExecutor.builder("benchmark")
                        .threads(1)
                        .taskDecorator(Wrapper::new)
                        .build();
        };
    }

    private static List<Future<?>> fill(ScheduledExecutorService scheduler, int count) {
        Random random = new Random(1);
        List<Future<?>> timers = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            timers.add(scheduler.schedule(NOTHING, HOUR_NANOS + random.nextLong(HOUR_NANOS), TimeUnit.NANOSECONDS));
        }
        return timers;
    }
}
