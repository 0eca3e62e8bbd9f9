package io.heddle.internal.deadline;

import io.heddle.internal.task.ForeignTasks;
import io.heddle.internal.task.PoolTask;
import io.heddle.internal.task.StageFeeder;
import io.heddle.internal.task.Stages;
import io.heddle.internal.task.WrappedTask;
import io.heddle.internal.util.GuardedBy;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * What runs in the place of a task that has a deadline.
 *
 * <p>The interrupt for a missed deadline must never reach a later task. So it is sent under this object's monitor and
 * only while {@code thread} is set, the worker clears that field under the monitor when the task ends, and every worker
 * clears its interrupt before it starts another task.
 */
public final class DeadlineTask implements Runnable {
    /** What a task reports to. */
    interface Keeper {
        /** Runs the task on the current thread, unless it has expired. */
        void run(DeadlineTask task);
    }

    /** What the pool would have queued without a deadline. */
    final Runnable entry;

    final long submitted;

    /** How long the task has, from its submission. */
    final long nanos;

    private final Keeper keeper;

    @GuardedBy("this")
    private @Nullable Thread thread;

    @GuardedBy("this")
    private long waitNanos;

    @GuardedBy("this")
    private boolean overran;

    @GuardedBy("this")
    private boolean interrupted;

    /** The stage that a task of a {@code CompletableFuture} will complete. Such a task forgets it when it starts. */
    private volatile @Nullable CompletableFuture<?> stage;

    DeadlineTask(Runnable entry, long submitted, long nanos, Keeper keeper) {
        this.entry = entry;
        this.submitted = submitted;
        this.nanos = nanos;
        this.keeper = keeper;
    }

    /** Returns null for an entry that somebody has put straight into the queue. */
    public static @Nullable DeadlineTask in(@Nullable Runnable queued) {
        return queued instanceof WrappedTask wrapped && wrapped.body() instanceof DeadlineTask task ? task : null;
    }

    @Override
    public void run() {
        keeper.run(this);
    }

    /** A task that was submitted since the clock was read has no more than its whole time. */
    public long timeLeft(long now) {
        return nanos - Math.max(now - submitted, 0);
    }

    /** Returns the deadline as a time that can be compared by subtraction, which takes a limit of some decades. */
    public long dueTime() {
        return submitted + Math.min(nanos, Long.MAX_VALUE / 4);
    }

    void rememberStage() {
        stage = Stages.of(WrappedTask.unwrap(entry));
    }

    @Nullable
    CompletableFuture<?> stage() {
        return stage;
    }

    synchronized void started(long now) {
        thread = Thread.currentThread();
        waitNanos = now - submitted;
    }

    synchronized long waitNanos() {
        return waitNanos;
    }

    /** Returns whether the deadline passed first. No interrupt comes after this. */
    public synchronized boolean stopInterrupts() {
        thread = null;
        return overran;
    }

    /** Returns true once, and only while the task is running. */
    synchronized boolean markOverrun() {
        boolean isNews = thread != null && !overran;
        overran |= isNews;
        return isNews;
    }

    /** Interrupts at most once, since a second interrupt could cut short the clean-up that the first set off. */
    synchronized void interruptIfRunning() {
        if (thread != null && !interrupted) {
            interrupted = true;
            thread.interrupt();
        }
    }

    boolean hasCompletedItsStage() {
        CompletableFuture<?> known = stage;
        if (known != null) {
            return ForeignTasks.wasCompletedByItsTask(known);
        }
        return PoolTask.innermostOf(entry) instanceof StageFeeder feeder && feeder.hasOutcome();
    }

    /** Tells whether the caller has cancelled the task, or has its result already. */
    boolean isFutureDone() {
        CompletableFuture<?> known = stage;
        return known != null
                ? known.isDone()
                : PoolTask.innermostOf(entry) instanceof Future<?> future && future.isDone();
    }

    @Override
    public String toString() {
        return entry.toString();
    }
}
