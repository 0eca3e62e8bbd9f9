package io.heddle.internal.lane;

import io.heddle.internal.agent.Agents;
import io.heddle.internal.deadline.DeadlinePatrol;
import io.heddle.internal.engine.Engine;
import io.heddle.internal.engine.TaskRunner;
import io.heddle.internal.engine.Verdict;
import io.heddle.internal.future.DecoratedFuture;
import io.heddle.internal.future.FutureOwner;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.TaskFactory;
import io.heddle.internal.task.WrappedTask;
import io.heddle.internal.util.StackRoom;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Turns what is given to any lane of one pool into a {@link LaneTask}, with its context and deadline, and submits it. */
final class LaneSubmitter {
    final FutureOwner futures;

    private final Engine engine;
    private final TaskFactory tasks;
    private final DeadlinePatrol deadlines;
    private final long poolDeadlineNanos;
    private final OwnPoolWaits waits;

    /** A pool that has a decorator lets an agent add its context there. */
    private final boolean carriesForAgent;

    LaneSubmitter(
            Engine engine,
            TaskFactory tasks,
            FutureOwner futures,
            DeadlinePatrol deadlines,
            long poolDeadlineNanos,
            OwnPoolWaits waits) {
        this.engine = engine;
        this.tasks = tasks;
        this.futures = futures;
        this.deadlines = deadlines;
        this.poolDeadlineNanos = poolDeadlineNanos;
        this.waits = waits;
        carriesForAgent = Agents.IS_PRESENT && !tasks.decorates();
    }

    void execute(Runnable task, @Nullable Object key, Route route) {
        StackRoom.requireDouble();
        Runnable entry = tasks.entryFor(task);
        if (carriesForAgent) {
            entry = new WrappedTask(task, Agents.carry(entry), WrappedTask.ownFutureIn(entry));
        }
        engine.submit(newTask(entry, key, route));
    }

    private LaneTask newTask(Runnable entry, @Nullable Object key, Route route) {
        long nanos = Math.min(route.deadlineNanos(), poolDeadlineNanos);
        return new LaneTask(nanos == Parker.FOREVER ? entry : deadlines.withDeadline(entry, nanos), false, key, route);
    }

    <T extends @Nullable Object> LaneCall<T> newCall(Callable<T> task, Object submitted, LaneFuture.Host lane) {
        return new LaneCall<>(
                carriesForAgent ? Agents.carry(task) : tasks.decorate(task), submitted, lane, futures, waits);
    }

    private LaneTask newTaskFor(LaneCall<?> call, @Nullable Object key, Route route) {
        StackRoom.requireDouble();
        TaskRunner.noteStageFor(futures.state());
        LaneTask task = newTask(call, key, route);
        call.queueAs(task);
        return task;
    }

    void submit(LaneCall<?> call, @Nullable Object key, Route route) {
        engine.submit(newTaskFor(call, key, route));
    }

    /**
     * Submits a call without troubling the rejection handler, and tells whether it did. If it {@code must}, it waits for
     * room. A worker could be waiting for itself, so its call is admitted beyond the capacity.
     */
    boolean offer(LaneCall<?> call, @Nullable Object key, Route route, boolean must) {
        LaneTask task = newTaskFor(call, key, route);
        task.isExempt = must && waits.isOnWorker();
        Verdict verdict = engine.trySubmit(task);
        if (verdict != Verdict.ADMITTED && must) {
            engine.submitWhenThereIsRoom(
                    () -> {
                        if (call.isCancelled()) {
                            throw new CancellationException("The task was cancelled while it waited for room");
                        }
                        return newTaskFor(call, key, route);
                    },
                    verdict);
        }
        return verdict == Verdict.ADMITTED || must;
    }

    /** Tells whether a stage has a context to take from the thread that adds it. */
    boolean carriesContext() {
        return carriesForAgent || tasks.decorates();
    }

    /**
     * Returns an executor whose first task runs in the current thread's context. A stage is submitted by whichever thread
     * completes the one before it, so decorating it only then would give it that thread's.
     */
    Executor inCurrentContext(Route route) {
        var stage = new AtomicReference<@Nullable Runnable>();
        Runnable runsStage = () -> Objects.requireNonNull(stage.get()).run();
        var unused = new AtomicReference<@Nullable Runnable>(
                carriesForAgent ? Agents.carry(runsStage) : tasks.decorate(runsStage));
        return task -> {
            Runnable decorated = unused.getAndSet(null);
            if (decorated == null) {
                execute(task, null, route);
                return;
            }
            StackRoom.requireDouble();
            Runnable body = DecoratedFuture.of(task, inner -> {
                stage.set(inner);
                return decorated;
            });
            engine.submit(newTask(new WrappedTask(task, body, null), null, route));
        };
    }
}
