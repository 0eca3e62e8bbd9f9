package io.heddle.internal.monitor;

import io.heddle.PoolStats;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.SizingPolicy;
import io.heddle.internal.engine.Worker;
import io.heddle.internal.engine.WorkerList;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.PoolFuture;
import io.heddle.internal.task.PoolTask;
import io.heddle.internal.util.Threads;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Watches a pool for a moment, and makes a {@link Snapshot} of what it sees. Trends and ratios have to be measured over
 * an interval, and measuring on demand costs a pool nothing until somebody asks. Calls may overlap: they share only an
 * atomic and the synchronized {@link LongTasks}.
 */
final class Examiner {
    private static final int LOOKS = 10;
    private static final long LOOK_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final int THREADS_INSPECTED = 4;

    private final AtomicInteger previousBacklog = new AtomicInteger(Snapshot.NO_BACKLOG);
    private final PoolState state;
    private final WorkerList workerList;
    private final SizingPolicy sizing;
    private final WorkQueue queue;
    private final Statistics statistics;
    private final LongTasks longTasks;

    Examiner(PoolState state, WorkerList workerList, SizingPolicy sizing, WorkQueue queue, Statistics statistics) {
        this.state = state;
        this.workerList = workerList;
        this.sizing = sizing;
        this.queue = queue;
        this.statistics = statistics;
        longTasks = new LongTasks(workerList);
    }

    Snapshot examine(long stuckAfterNanos) {
        Snapshot.Activity activity = watch();
        return new Snapshot(
                new Snapshot.Shape(
                        queue.holdsTimers(),
                        !state.isRunning(),
                        sizing.eagerSize(sizing.limits()),
                        Runtime.getRuntime().availableProcessors()),
                activity,
                previousBacklog.getAndSet(activity.saturated() ? activity.last().queueSize() : Snapshot.NO_BACKLOG),
                stuckAfterNanos,
                longTasks.find(stuckAfterNanos, false),
                statistics.latestDeaths(),
                selfWait());
    }

    private Snapshot.Activity watch() {
        List<Thread> threads = workerList.busyThreads();
        if (!hasWaitingTask()) {
            PoolStats now = statistics.snapshot();
            return new Snapshot.Activity(now, now, false, 0, OptionalLong.empty());
        }
        OptionalLong cpuBefore = cpuNanos(threads);
        PoolStats first = statistics.snapshot();
        boolean saturated = true;
        List<Thread> inspected = threads.subList(0, Math.min(threads.size(), THREADS_INSPECTED));
        long seenBlocked = 0;
        for (int look = 0; look < LOOKS; look++) {
            awaitNextLook();
            saturated &= hasWaitingTask() && workerList.members().stream().allMatch(Worker::isBusy);
            seenBlocked += inspected.stream()
                    .filter(thread -> Threads.isBlocked(thread) && isInTask(thread))
                    .count();
        }
        PoolStats last = statistics.snapshot();
        OptionalLong cpuAfter = cpuNanos(threads);
        boolean comparable = cpuBefore.isPresent() && cpuAfter.isPresent() && !threads.isEmpty();
        OptionalLong cpu = comparable
                ? OptionalLong.of((cpuAfter.getAsLong() - cpuBefore.getAsLong()) * last.threads() / threads.size())
                : OptionalLong.empty();
        double blockedShare = (double) seenBlocked / Math.max(LOOKS * inspected.size(), 1);
        return new Snapshot.Activity(first, last, saturated, blockedShare, cpu);
    }

    private boolean hasWaitingTask() {
        return queue.hasDueTask() && PoolTask.isDue(queue.view().peek());
    }

    /** A busy worker may also be between two tasks, waiting for the queue's lock. */
    private boolean isInTask(Thread thread) {
        return workerList.members().stream()
                .anyMatch(worker -> worker.thread() == thread && worker.runner().runningTask() >= 0);
    }

    private Optional<Snapshot.SelfWait> selfWait() {
        List<Thread> threads = workerList.busyThreads();
        List<@Nullable Object> blockers =
                threads.stream().<@Nullable Object>map(LockSupport::getBlocker).toList();
        if (threads.isEmpty()
                || threads.size() < workerList.size()
                || !blockers.stream().allMatch(this::isOwnFuture)) {
            return Optional.empty();
        }
        return Optional.of(new Snapshot.SelfWait(
                threads.stream().map(Thread::getName).toList(),
                blockers.stream().anyMatch(Examiner::isStage)));
    }

    /**
     * A {@code CompletableFuture} does not say what will complete it, so it counts as the pool's if any stage is
     * queued.
     */
    private boolean isOwnFuture(@Nullable Object blocker) {
        if (blocker instanceof PoolFuture<?> future) {
            return future.belongsTo(state);
        }
        boolean isStage = isStage(blocker);
        return (isStage || blocker instanceof Runnable)
                && queue.view().stream()
                        .map(PoolTask::innermostOf)
                        .anyMatch(task -> isStage
                                ? task instanceof CompletableFuture.AsynchronousCompletionTask
                                : task == blocker);
    }

    private static boolean isStage(@Nullable Object blocker) {
        return blocker != null && blocker.getClass().getNestHost() == CompletableFuture.class;
    }

    /** An interrupt does not cut this short: in a few microseconds, any passing backlog would look like a lasting one. */
    private static void awaitNextLook() {
        long deadline = Parker.system.deadline(LOOK_INTERVAL_NANOS);
        boolean interrupted = false;
        for (long left = LOOK_INTERVAL_NANOS; left > 0; left = Parker.system.remaining(LOOK_INTERVAL_NANOS, deadline)) {
            interrupted |= Thread.interrupted();
            LockSupport.parkNanos(left);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @SuppressWarnings("deprecation") // Its replacement came with Java 19.
    private static OptionalLong cpuNanos(List<Thread> threads) {
        if (ModuleLayer.boot().findModule("java.management").isEmpty()
                || !ManagementFactory.getThreadMXBean().isThreadCpuTimeSupported()) {
            return OptionalLong.empty();
        }
        long total = 0;
        for (Thread thread : threads) {
            long nanos = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
            if (nanos < 0) {
                return OptionalLong.empty();
            }
            total += nanos;
        }
        return OptionalLong.of(total);
    }
}
