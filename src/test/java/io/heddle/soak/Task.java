package io.heddle.soak;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.heddle.soak.InjectedFailure.Source;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;

/**
 * A task that is its own entry in the ledger. So a fate costs one atomic write to memory that no other task shares, and
 * a second fate is caught however late it comes.
 */
final class Task implements Runnable, Delayed {
    private static final AtomicReferenceFieldUpdater<Task, Fate> FATE =
            AtomicReferenceFieldUpdater.newUpdater(Task.class, Fate.class, "fate");
    private static final long ORIGIN = System.nanoTime();

    private final Faults faults;
    private final Runnable body;
    private final boolean periodic;

    /** Nanoseconds from the origin. A task that is due at once has its rank here, which is not positive. */
    private final long due;

    private volatile Fate fate;
    private volatile Future<?> future;
    private volatile boolean cancelRequested;

    /** Set before the task is submitted. Null unless it goes through a lane. */
    private LaneRoute lane;

    /** Set during the call that submits this task. Plain: a thread only asks whether it is itself. */
    private Thread submitter;

    // Plain, so that the pool has to order the runs of a series. The fate publishes them.
    private int runsOnWorkers;
    private boolean threw;

    private Task(Faults faults, Runnable body, long due, boolean periodic) {
        this.faults = faults;
        this.body = body;
        this.due = due;
        this.periodic = periodic;
    }

    static Task immediate(Faults faults, Runnable body) {
        return ranked(faults, body, 0);
    }

    static Task ranked(Faults faults, Runnable body, int priority) {
        return new Task(faults, body, -priority, false);
    }

    static Task delayed(Faults faults, Runnable body, long nanos) {
        return new Task(faults, body, now() + nanos, false);
    }

    /** A series has run once its body has thrown. */
    static Task periodic(Faults faults, Runnable body) {
        return new Task(faults, body, 0, true);
    }

    private static long now() {
        return System.nanoTime() - ORIGIN;
    }

    @Override
    public void run() {
        try {
            body.run();
        } catch (Throwable failure) {
            if (failure instanceof InjectedFailure injected && injected.isFrom(Source.TASK)) {
                threw = true;
                throw injected;
            }
            faults.add(failure);
        } finally {
            // At the end, so that whatever the body submitted is in the ledger before this task is settled.
            recordRun();
        }
    }

    private void recordRun() {
        boolean isInCaller = Thread.currentThread().equals(submitter);
        if (!isInCaller) {
            runsOnWorkers++;
        }
        if (!periodic || threw) {
            meet(isInCaller ? Fate.RAN_IN_CALLER : Fate.RAN);
        }
    }

    void meet(Fate next) {
        Fate earlier = FATE.getAndSet(this, next);
        if (earlier != null) {
            faults.add("Doubled: a task was first '" + earlier + "' and then '" + next + "': " + this);
        }
    }

    void setSubmitter(Thread thread) {
        submitter = thread;
    }

    void setLane(LaneRoute route) {
        lane = route;
    }

    void setFuture(Future<?> accepted) {
        future = accepted;
    }

    void cancel(boolean interrupts) {
        Future<?> current = future;
        if (current != null) {
            cancelRequested = true;
            current.cancel(interrupts);
        }
    }

    /** Returns what stands for this task in a queue. */
    Runnable element() {
        return future instanceof Runnable queued ? queued : this;
    }

    /** Tells whether the pool owes this task nothing more. */
    boolean isSettled() {
        Fate current = fate;
        return current == null ? isCutShort() : future == null || !current.completesFuture() || future.isDone();
    }

    boolean isCancelled() {
        return future != null && future.isCancelled();
    }

    /** Tells whether the future is done without its task, which may yet be running. */
    boolean isCutShort() {
        return isCancelled() || hasTimedOut();
    }

    boolean hasTimedOut() {
        if (future instanceof CompletableFuture<?> stage && stage.isCompletedExceptionally()) {
            return stage.handle((result, failure) -> failure instanceof TimeoutException)
                    .join();
        }
        return false;
    }

    boolean mayExpire() {
        return lane != null && lane.mayExpire();
    }

    boolean hasKey() {
        return lane != null && lane.key() != null;
    }

    boolean isTimed() {
        return due > 0;
    }

    /** Tells whether this task is due only long after the lifetime is over. */
    boolean isFar() {
        return isTimed() && getDelay(MINUTES) > 0;
    }

    boolean isPeriodic() {
        return periodic;
    }

    boolean wasAskedToCancel() {
        return cancelRequested;
    }

    boolean threw() {
        return threw;
    }

    Fate fate() {
        return fate;
    }

    Future<?> future() {
        return future;
    }

    /** Returns how often a worker is known to have taken this task. */
    int turns() {
        return (fate == Fate.SKIPPED ? 1 : 0) + runsOnWorkers;
    }

    @Override
    public long getDelay(TimeUnit unit) {
        return unit.convert(due - now(), NANOSECONDS);
    }

    @Override
    public int compareTo(Delayed other) {
        return Long.compare(due, ((Task) other).due);
    }

    /** Leaves the future's own description out, since that would describe this task in its turn. */
    @Override
    public String toString() {
        Future<?> current = future;
        String state = current == null ? "none" : isCancelled() ? "cancelled" : current.isDone() ? "done" : "pending";
        return "Task[fate=" + fate + ", future=" + state + ", cancelRequested=" + cancelRequested + ", timed="
                + isTimed() + ", periodic=" + periodic + ", runs=" + runsOnWorkers + (lane == null ? "" : ", " + lane)
                + "]";
    }
}
