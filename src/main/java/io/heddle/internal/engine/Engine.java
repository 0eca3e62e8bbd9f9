package io.heddle.internal.engine;

import io.heddle.internal.task.TaskFactory;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.StackRoom;
import java.util.concurrent.Executor;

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
        Runnable entry = tasks.entryFor(Arguments.notNull(task, "task"));
        if (mustWaitItsTurn()) {
            rejector.reject(entry, Verdict.FULL);
            return;
        }
        Verdict verdict = admission.tryAdmit(entry);
        if (verdict != Verdict.ADMITTED) {
            retryOrReject(entry, verdict);
        }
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
