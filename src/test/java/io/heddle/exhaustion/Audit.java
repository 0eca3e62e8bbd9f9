package io.heddle.exhaustion;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.heddle.exhaustion.Job.Call;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;

/** What must hold once the shortage is over. The pool gets no call that could wake it until its tasks have run. */
final class Audit {
    private final Trial trial;

    private Audit(Trial trial) {
        this.trial = trial;
    }

    /** Throws an {@link AssertionError} for the first promise that was broken. Otherwise the pool has terminated. */
    static void check(Trial trial) {
        try {
            new Audit(trial).run();
        } catch (InterruptedException interrupt) {
            throw new AssertionError("The caller was left interrupted", interrupt);
        }
    }

    /** Tells whether this is the shortage itself, or says that it was the cause. */
    static boolean isShortage(Throwable failure) {
        if (failure instanceof OutOfMemoryError || failure instanceof StackOverflowError) {
            return true;
        }
        boolean isWrapper = failure instanceof RejectedExecutionException
                || failure instanceof InternalError
                || failure instanceof BootstrapMethodError;
        return isWrapper && isShortage(failure.getCause());
    }

    private void run() throws InterruptedException {
        if (trial.thrown != null && !isShortage(trial.thrown)) {
            throw new AssertionError("The call threw something other than the shortage", trial.thrown);
        }
        trial.gate.open();
        if (trial.scenario.stopsThePool() && !trial.stopReturned && trial.pool.isShutdown()) {
            // A call that throws has no way to hand tasks back, so they must still be there for the next.
            trial.shutdownNow();
        }
        awaitTasks();
        if (!trial.pool.isShutdown()) {
            checkThatThePoolGoesOn();
            trial.pool.shutdown();
        }
        for (Job job : trial.jobs) {
            if (job.isFar && job.future != null && !job.isCancelled() && !trial.wasHandedBack(job)) {
                job.future.cancel(false);
            }
        }
        require(trial.pool.awaitTermination(Patience.LIMIT_NANOS, NANOSECONDS), "The pool never terminated");
        for (Job job : trial.jobs) {
            checkFate(job);
        }
        if (trial.pool instanceof ThreadPoolExecutor pool) {
            checkFinalCounts(pool);
        }
        if (trial.kind == Kind.LANES) {
            LaneAudit.checkAfterTermination(trial);
        }
    }

    private void awaitTasks() {
        Patience.await(() -> trial.outstanding() == null, () -> {
            Job job = trial.outstanding();
            return job != null && job.runs.get() > 0
                    ? "A task ran, but its future never completed"
                    : "An accepted task neither ran nor was handed back";
        });
    }

    private void checkThatThePoolGoesOn() {
        for (Job job : trial.jobs) {
            if (job.isPeriodic && job.call == Call.RETURNED) {
                int runs = job.runs.get();
                Patience.await(() -> job.runs.get() > runs + 1 || job.future.isDone(), () -> "A series stalled");
                require(!job.future.isDone(), "A series ended");
            }
        }
        Patience.await(() -> trial.scenario.isPlayedOut(trial), () -> "The workers never finished the scenario");
        if (trial.kind == Kind.LANES) {
            LaneAudit.checkThatTheLanesGoOn(trial);
        }
        var later = new Gate();
        try {
            trial.occupy(later, null, false);
        } finally {
            later.open();
        }
        if (trial.pool instanceof ThreadPoolExecutor pool) {
            Patience.await(
                    () -> pool.getActiveCount() == 0 && pool.getPoolSize() <= pool.getMaximumPoolSize(),
                    () -> "The counts are wrong at rest: " + pool);
        }
    }

    private void checkFate(Job job) throws InterruptedException {
        int runs = job.runs.get();
        if (job.call != Call.RETURNED) {
            require(runs == 0 && !trial.wasHandedBack(job), "The call threw, and yet its task was kept");
        } else if (trial.wasHandedBack(job)) {
            require(runs == 0 || job.isPeriodic, "A task both ran and was handed back");
            boolean mustBeDone = trial.kind.isFromBuilder() && job.future != null;
            require(!mustBeDone || job.future.isDone(), "A builder's pool left a future that it handed back pending");
        } else if (job.isPeriodic) {
            require(job.isCancelled(), "A series was not cancelled by the shutdown");
        } else if (job.isCancelled()) {
            require(job.mayBeCancelled, "The pool cancelled an accepted task");
            require(runs == 0, "A task ran after it was cancelled");
        } else {
            require(runs == 1, "An accepted task ran " + runs + " times");
            require(job.future == null || failureOf(job) == job.failure(), "A future has the wrong outcome");
        }
    }

    private static Throwable failureOf(Job job) throws InterruptedException {
        try {
            job.future.get();
            return null;
        } catch (ExecutionException failed) {
            return failed.getCause();
        }
    }

    /** A worker counts a cancelled future as completed if it comes across one, hence the range. */
    private void checkFinalCounts(ThreadPoolExecutor pool) {
        long runs = 0;
        long cancelled = 0;
        for (Job job : trial.jobs) {
            runs += job.runs.get();
            cancelled += job.isCancelled() || job.call == Call.THREW ? 1 : 0;
        }
        long completed = pool.getCompletedTaskCount();
        boolean isEmpty = pool.getPoolSize() == 0
                && pool.getActiveCount() == 0
                && pool.getQueue().isEmpty();
        if (!isEmpty || completed < runs || completed > runs + cancelled || pool.getTaskCount() != completed) {
            throw new AssertionError(
                    "The counts are wrong after " + runs + " runs: " + pool.getTaskCount() + " tasks in " + pool);
        }
    }

    private static void require(boolean holds, String complaint) {
        if (!holds) {
            throw new AssertionError(complaint);
        }
    }
}
