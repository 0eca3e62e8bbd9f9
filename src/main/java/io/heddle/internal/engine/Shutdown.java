package io.heddle.internal.engine;

import io.heddle.internal.task.HandedBack;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.Failures;
import io.heddle.internal.util.StackRoom;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps of {@code shutdown}, {@code shutdownNow} and {@code awaitTermination}, as the JDK's pool has them. */
public class Shutdown {
    private final AtomicInteger workersAwaitingTermination = new AtomicInteger();
    private final PoolState state;
    private final Lifecycle lifecycle;
    private final WorkerSet workers;
    private final Backlog backlog;
    private final BlockedSubmitters blockedSubmitters;

    public Shutdown(
            PoolState state,
            Lifecycle lifecycle,
            WorkerSet workers,
            Backlog backlog,
            BlockedSubmitters blockedSubmitters) {
        this.state = state;
        this.lifecycle = lifecycle;
        this.workers = workers;
        this.backlog = backlog;
        this.blockedSubmitters = blockedSubmitters;
    }

    /**
     * Shuts down. The optional {@code sweep} removes queued tasks that should no longer run. It runs under no lock, and
     * before the pool can terminate.
     */
    public final void shutdown(@Nullable Runnable sweep) {
        StackRoom.requireDouble();
        try {
            lifecycle.beginShutdown(false);
            if (sweep != null) {
                sweep.run();
            }
        } finally {
            lifecycle.endShutdown();
            blockedSubmitters.signal();
            lifecycle.interruptIdle();
            workers.ensureQuietly(1);
            lifecycle.workMayBeOver();
        }
    }

    /** Stops the pool, and empties the queue under no lock and before the pool can terminate. */
    public final List<Runnable> shutdownNow() {
        StackRoom.requireDouble();
        List<Runnable> unstarted = null;
        try {
            unstarted = stopAndDrain();
            return handBack(unstarted);
        } finally {
            endStop(unstarted != null && unstarted.isEmpty());
        }
    }

    /** Shuts down, and empties the queue. It interrupts no task. */
    public final List<Runnable> shutdownAndDrain() {
        StackRoom.requireDouble();
        List<Runnable> unstarted = null;
        try {
            lifecycle.beginShutdown(false);
            blockedSubmitters.signal();
            unstarted = backlog.drain();
            return handBack(unstarted);
        } finally {
            lifecycle.interruptIdle();
            workers.ensureQuietly(1);
            endStop(unstarted != null && unstarted.isEmpty());
        }
    }

    /** Has the next {@code shutdownNow} note which workers it interrupts, for {@link #takeInterruptedTasks}. */
    public final void noteInterruptedTasks() {
        lifecycle.noteWorkersAtStop();
    }

    /** Returns the tasks that were running at the stop, or have started since. A second call finds none. */
    public final List<Runnable> takeInterruptedTasks() {
        return lifecycle.takeWorkersAtStop().stream()
                .filter(worker -> !worker.runner.isCurrent())
                .flatMap(worker -> Stream.ofNullable(worker.runner.currentEntry()))
                .map(HandedBack::of)
                .toList();
    }

    private List<Runnable> stopAndDrain() {
        backlog.pendingDrains.incrementAndGet();
        try {
            lifecycle.beginShutdown(true);
            blockedSubmitters.signal();
            return backlog.drain();
        } finally {
            backlog.pendingDrains.decrementAndGet();
        }
    }

    /**
     * If the {@code terminated} hook threw out of {@code shutdownNow}, the caller would lose the drained tasks. So its
     * exception is rethrown only when there are none, and is otherwise reported.
     */
    private void endStop(boolean mayThrow) {
        lifecycle.endShutdown();
        try {
            lifecycle.workMayBeOver();
        } catch (Throwable hookFailure) {
            if (mayThrow) {
                throw hookFailure;
            }
            Failures.report(hookFailure);
        }
    }

    /** Replaces each entry with the task that its caller submitted. The heap may be full, so it uses no iterator. */
    public final List<Runnable> handBack(List<Runnable> unstarted) {
        for (int index = 0; index < unstarted.size(); index++) {
            Runnable entry = unstarted.get(index);
            beforeHandingBack(entry);
            unstarted.set(index, HandedBack.of(entry));
        }
        return unstarted;
    }

    void beforeHandingBack(Runnable entry) {}

    public final boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return awaitTermination(Arguments.notNull(unit, "unit").toNanos(timeout));
    }

    boolean awaitTermination(long nanos) throws InterruptedException {
        return lifecycle.awaitTermination(nanos);
    }

    public final boolean isCalledByWorker() {
        return TaskRunner.current(state) != null;
    }

    /** Waits for the other workers to leave. A worker calls this, since its pool cannot terminate while it waits. */
    public final boolean awaitOtherWorkers(long nanos) throws InterruptedException {
        return OtherWorkers.await(state, lifecycle, workersAwaitingTermination, nanos);
    }
}
