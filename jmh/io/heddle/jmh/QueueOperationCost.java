package io.heddle.jmh;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** The cost of operations on a pool of two workers with many tasks. */
public class QueueOperationCost extends OperationCost {
    private static final int WORKERS = 2;
    private static final int UNBOUNDED = Integer.MAX_VALUE;

    /** How often to repeat an operation that is slow on every pool. */
    private static final int SAMPLES = 200;

    @Param
    public Maker pool;

    @Benchmark
    @Workload(
            title = "`execute` into a backlog",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void execute(Counters counters) throws Exception {
        measure(counters, size -> {
            try (HeldPool held = hold(UNBOUNDED)) {
                return nanosEach(size, () -> fill(held, size));
            }
        });
    }

    @Benchmark
    @Workload(
            title = "Draining a backlog before `shutdown`, per task",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void drain(Counters counters) throws Exception {
        measure(counters, size -> timeDrain(size, false));
    }

    @Benchmark
    @Workload(
            title = "Draining a backlog after `shutdown`, per task",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void drainAfterShutdown(Counters counters) throws Exception {
        measure(counters, size -> timeDrain(size, true));
    }

    private double timeDrain(int size, boolean shutDown) throws Exception {
        try (HeldPool held = hold(UNBOUNDED)) {
            CountDownLatch lastTask = new CountDownLatch(1);
            fill(held, size - 1);
            held.executor.execute(lastTask::countDown);
            if (shutDown) {
                held.executor.shutdown();
            }
            return nanosEach(size, () -> {
                held.release();
                Patience.await(lastTask);
            });
        }
    }

    @Benchmark
    @Workload(
            title = "`shutdownNow`, per queued task",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void shutdownNow(Counters counters) throws Exception {
        measure(counters, size -> {
            try (HeldPool held = hold(UNBOUNDED)) {
                fill(held, size);
                return nanosEach(
                        size, () -> require(held.executor.shutdownNow().size() == size, "every task comes back"));
            }
        });
    }

    @Benchmark
    @Workload(
            title = "`remove` of a random queued task",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void remove(Counters counters) throws Exception {
        measure(counters, size -> {
            try (HeldPool held = hold(UNBOUNDED)) {
                List<Future<?>> chosen = shuffled(submit(held, size)).subList(0, Math.min(size, SAMPLES));
                return nanosEach(chosen.size(), () -> {
                    for (Future<?> task : chosen) {
                        require(held.executor.remove((Runnable) task), "the task is removed");
                    }
                });
            }
        });
    }

    /** The cancelling is timed too, because a pool may do part of the work then. */
    @Benchmark
    @Workload(
            title = "Cancelling half of a backlog and `purge`, per queued task",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void purge(Counters counters) throws Exception {
        measure(counters, size -> {
            try (HeldPool held = hold(UNBOUNDED)) {
                List<Future<?>> chosen = shuffled(submit(held, size)).subList(0, size / 2);
                double nanos = nanosEach(size, () -> {
                    chosen.forEach(task -> task.cancel(false));
                    held.executor.purge();
                });
                require(held.executor.getQueue().size() == size - chosen.size(), "the cancelled tasks are gone");
                return nanos;
            }
        });
    }

    /** Refused tasks are discarded, because an exception would cost more than all the rest. */
    @Benchmark
    @Workload(
            title = "One `cancel` and two `execute` on a full queue",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void cancelWhenFull(Counters counters) throws Exception {
        measure(counters, size -> {
            try (HeldPool held = hold(size)) {
                held.executor.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
                List<Future<?>> chosen = shuffled(submit(held, size)).subList(0, size / 2);
                return nanosEach(chosen.size(), () -> {
                    for (Future<?> task : chosen) {
                        task.cancel(false);
                        fill(held, 2);
                    }
                });
            }
        });
    }

    @Benchmark
    @Workload(
            title = "A rejection by a full queue, with its exception",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void reject(Counters counters) throws Exception {
        measure(counters, size -> {
            try (HeldPool held = hold(size)) {
                fill(held, size);
                return nanosEach(SAMPLES, () -> {
                    for (int i = 0; i < SAMPLES; i++) {
                        require(rejects(held.executor), "the full pool rejects");
                    }
                });
            }
        });
    }

    private static boolean rejects(ThreadPoolExecutor executor) {
        try {
            executor.execute(NOTHING);
            return false;
        } catch (RejectedExecutionException expected) {
            return true;
        }
    }

    @Benchmark
    @Workload(
            title = "`invokeAll`, per task",
            metrics = {Metric.SMALL_COST, Metric.LARGE_COST, Metric.GROWTH})
    public void invokeAll(Counters counters) throws Exception {
        measure(counters, size -> {
            try (HeldPool held = hold(UNBOUNDED)) {
                held.release();
                List<Callable<Object>> tasks = Collections.nCopies(size, Executors.callable(NOTHING));
                return nanosEach(size, () -> held.executor.invokeAll(tasks));
            }
        });
    }

    private HeldPool hold(int capacity) throws InterruptedException {
        return new HeldPool(pool.fixed(WORKERS, capacity, Executors.defaultThreadFactory()));
    }

    private static void fill(HeldPool held, int tasks) {
        for (int i = 0; i < tasks; i++) {
            held.executor.execute(NOTHING);
        }
    }

    private static List<Future<?>> submit(HeldPool held, int tasks) {
        List<Future<?>> futures = new ArrayList<>(tasks);
        for (int i = 0; i < tasks; i++) {
            futures.add(held.executor.submit(NOTHING));
        }
        return futures;
    }
}
