package io.heddle.internal.engine;

import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.TaskFactory;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.StackRoom;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Supplier;

/**
 * The way into a pool: a task is turned into an entry (the object that the queue holds), and is then admitted or
 * rejected.
 */
public final class Engine implements Executor {
    private final PoolState state;
    private final TaskFactory tasks;
    private final Admission admission;
    private final PurgingAdmission purging;
    private final BlockedSubmitters blockedSubmitters;
    private final Rejector rejector;

    public Engine(
            PoolState state,
            TaskFactory tasks,
            Admission admission,
            PurgingAdmission purging,
            BlockedSubmitters blockedSubmitters,
            Rejector rejector) {
        this.state = state;
        this.tasks = tasks;
        this.admission = admission;
        this.purging = purging;
        this.blockedSubmitters = blockedSubmitters;
        this.rejector = rejector;
    }

    @Override
    public void execute(Runnable task) {
        StackRoom.require();
        if (task instanceof ForkJoinTask) {
            TaskRunner.noteStageFor(state);
        }
        submit(tasks.entryFor(Arguments.notNull(task, "task")));
    }

    /** Admits or rejects an entry. The caller has made sure of its stack. */
    public void submit(Runnable entry) {
        if (mustWaitItsTurn()) {
            rejector.reject(entry, Verdict.FULL);
            return;
        }
        Verdict verdict = admission.tryAdmit(entry);
        if (verdict != Verdict.ADMITTED) {
            retryOrReject(entry, verdict);
        }
    }

    /** Like {@link #submit}, but a refusal is only returned. */
    public Verdict trySubmit(Runnable entry) {
        return mustWaitItsTurn() ? Verdict.FULL : purging.tryAdmit(entry);
    }

    /** Waits for room after {@link #trySubmit}, with a new entry for each attempt. It throws after a shutdown or an interrupt, and whatever {@code entries} throws. */
    public void submitWhenThereIsRoom(Supplier<Runnable> entries, Verdict refusal) {
        rejector.awaitAdmission(entries, refusal, Parker.FOREVER, true);
    }

    private void retryOrReject(Runnable entry, Verdict refusal) {
        Verdict verdict = purging.retry(entry, refusal);
        if (verdict != Verdict.ADMITTED) {
            rejector.reject(entry, verdict);
        }
    }

    /**
     * A new submitter must not take room from those blocked waiting for it. The pool's own workers are exempt, since
     * they are never allowed to block for room.
     */
    private boolean mustWaitItsTurn() {
        return blockedSubmitters.isRoomReserved() && state.isRunning() && TaskRunner.current(state) == null;
    }

    /** Waits for room on behalf of a handler that delegates to {@code blockFor}. The rejection is already counted. */
    public void awaitAdmission(Runnable task, long nanos) {
        rejector.awaitAdmissionUncounted(tasks.entryFor(task), nanos);
    }
}
