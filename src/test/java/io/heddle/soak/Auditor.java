package io.heddle.soak;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;

/**
 * Says which fate a task met, once the pool is done with it, and holds that and its future against the contract.
 *
 * @param shutDown tells whether a shutdown has begun
 */
record Auditor(Plan plan, BooleanSupplier shutDown) {
    Fate fateOf(Task task) {
        Fate fate = task.fate();
        require(task.mayExpire() || (fate != Fate.EXPIRED && !task.hasTimedOut()), "Timed out early", task);
        if (fate == null && task.hasTimedOut()) {
            return Fate.EXPIRED;
        }
        if (fate == null) {
            require(task.isCancelled(), "Lost", task);
            require(task.wasAskedToCancel() || mayDrop(task), "Dropped with no policy to say so", task);
            return task.wasAskedToCancel() ? Fate.CANCELLED : Fate.DROPPED;
        }
        require(fate != Fate.RAN_IN_CALLER || plan.policy() == Policy.CALLER_RUNS, "Ran in the caller", task);
        require(fate != Fate.RAN_IN_CALLER || !task.hasKey(), "Ran in the caller, past its key", task);
        if (task.future() != null) {
            checkFuture(task, fate, task.future());
        }
        return fate;
    }

    boolean mayRefuse() {
        return shutDown.getAsBoolean() || plan.mayBeFull();
    }

    private boolean mayDrop(Task task) {
        if (!shutDown.getAsBoolean()) {
            return plan.policy().dropsWhenFull() && plan.mayBeFull();
        }
        boolean swept = plan.has(Hazard.OPPOSITE_SHUTDOWN_POLICIES) && task.isTimed();
        return plan.policy().dropsAfterShutdown() || task.isPeriodic() || swept;
    }

    private void checkFuture(Task task, Fate fate, Future<?> future) {
        if (fate == Fate.SKIPPED || (fate == Fate.HANDED_BACK && plan.fromBuilder())) {
            require(future.isDone(), "The future hangs", task);
        } else if (fate == Fate.EXPIRED) {
            require(task.hasTimedOut(), "The future of an expired task has no timeout", task);
        } else if (task.hasTimedOut()) {
            require(fate.isRun(), "A task timed out after it had left the pool", task);
        } else if (future.isCancelled()) {
            require(task.wasAskedToCancel(), "The pool cancelled a future that it did not drop", task);
        } else if (fate.isRun()) {
            require(future.isDone(), "The future hangs", task);
            require(holdsFailure(future) == task.threw(), "The future has the wrong outcome", task);
        } else {
            require(!future.isDone(), "The future of a task that never ran is done", task);
        }
    }

    private static boolean holdsFailure(Future<?> done) {
        try {
            done.get();
            return false;
        } catch (ExecutionException | InterruptedException failure) {
            if (failure.getCause() instanceof InjectedFailure) {
                return true;
            }
            throw new AssertionError("A future failed of its own accord", failure);
        }
    }

    private static void require(boolean holds, String complaint, Task task) {
        if (!holds) {
            throw new AssertionError(complaint + ": " + task);
        }
    }
}
