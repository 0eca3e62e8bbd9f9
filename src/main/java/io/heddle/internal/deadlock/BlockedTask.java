package io.heddle.internal.deadlock;

import io.heddle.internal.engine.Worker;
import io.heddle.internal.future.BuilderRunner;
import io.heddle.internal.future.InvokeAny;
import io.heddle.internal.future.Subtask;
import io.heddle.internal.queue.OwnSubmissions;
import io.heddle.internal.task.ForeignTasks;
import io.heddle.internal.task.PoolFuture;
import io.heddle.internal.task.PoolTask;
import io.heddle.internal.task.Stages;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A running task that has been seen to wait without a time limit, and which queued task it may be waiting for. Only the
 * thread that looks for deadlocks uses it.
 *
 * <p>A thread parked on a queued future has that future as its blocker, which identifies the task. A wait in a
 * {@code CompletableFuture}, a completion service or {@code invokeAny} does not, so there the candidates are the tasks
 * that this one submitted. Any other wait, such as for a latch, a lock or a connection, is taken to be for something
 * outside the pool.
 */
final class BlockedTask {
    final long taskNumber;
    private final BuilderRunner runner;
    private final BlockingQueue<Runnable> queue;

    /** The subtasks that were queued at the last look, oldest first. */
    private Deque<Runnable> subtasks = new ArrayDeque<>();

    private @Nullable Subtask latestKnown;
    private long listedUpTo;
    private @Nullable Rescue rescue;

    BlockedTask(Worker worker, long taskNumber, BlockingQueue<Runnable> queue) {
        runner = (BuilderRunner) worker.runner();
        this.taskNumber = taskNumber;
        this.queue = queue;
    }

    boolean isBeingRescued() {
        return rescue != null && !rescue.isOver();
    }

    void rescuedBy(Rescue started) {
        rescue = started;
    }

    /** Returns the entry of the queue that this task most likely waits for, or null. */
    @Nullable
    Runnable awaitedEntry(Thread thread) {
        Object blocker = LockSupport.getBlocker(thread);
        if (blocker instanceof RunnableFuture<?> future) {
            return entryOf(future);
        }
        learnOfNewSubtasks();
        if (blocker instanceof Future
                || (blocker != null && blocker.getClass().getNestHost() == CompletableFuture.class)) {
            return firstSubtask(BlockedTask::mayCompleteAStage);
        }
        if (subtasks.isEmpty()) {
            return null;
        }
        for (StackTraceElement frame : thread.getStackTrace()) {
            if (frame.getClassName().equals(ExecutorCompletionService.class.getName())) {
                return firstSubtask(entry -> ForeignTasks.isCompletionServiceWrapper(PoolTask.executedOf(entry)));
            }
            if (frame.getClassName().equals(InvokeAny.class.getName())) {
                return firstSubtask(
                        entry -> PoolTask.innermostOf(entry).getClass().getNestHost() == InvokeAny.class);
            }
        }
        return null;
    }

    private @Nullable Runnable entryOf(RunnableFuture<?> future) {
        if (future instanceof PoolFuture && future instanceof Delayed) {
            // A scheduler finds its own timers in constant time.
            return PoolTask.isDue(future) && queue.contains(future) ? future : null;
        }
        for (Runnable entry : queue) {
            if (PoolTask.innermostOf(entry) == future) {
                return PoolTask.isDue(entry) ? entry : null;
            }
        }
        return null;
    }

    /** A stage that nothing depends on, and that no thread waits for, is not what holds this task up. */
    private static boolean mayCompleteAStage(Runnable entry) {
        CompletableFuture<?> stage = Stages.of(PoolTask.innermostOf(entry));
        return stage == null || stage.getClass() != CompletableFuture.class || stage.getNumberOfDependents() > 0;
    }

    private @Nullable Runnable firstSubtask(Predicate<Runnable> mayBeAwaited) {
        for (Iterator<Runnable> candidates = subtasks.iterator(); candidates.hasNext(); ) {
            Runnable entry = candidates.next();
            if (PoolTask.isDue(entry) && mayBeAwaited.test(entry)) {
                if (!Subtask.stillQueued(List.of(entry), queue).isEmpty()) {
                    return entry;
                }
                subtasks = new ArrayDeque<>(Subtask.stillQueued(subtasks, queue));
                return firstSubtask(mayBeAwaited);
            }
        }
        return null;
    }

    /** What a rescued subtask submitted, such as the next stage of a pipeline, counts as this task's own. */
    private void learnOfNewSubtasks() {
        Subtask latest = runner.subtasks();
        List<Runnable> entries = Subtask.entriesSince(latest, latestKnown);
        OwnSubmissions submissions = runner.ownSubmissions();
        long position = submissions == null ? 0 : submissions.listSince(listedUpTo, entries);
        if (rescue != null) {
            subtasks.remove(rescue.entry);
            entries.addAll(Subtask.entriesSince(rescue.subtasks(), null));
        }
        subtasks.addAll(Subtask.stillQueued(entries, queue));
        latestKnown = latest;
        listedUpTo = position;
        rescue = null;
    }
}
