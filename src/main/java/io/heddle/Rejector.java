package io.heddle;

import io.heddle.Admission.Verdict;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;

/**
 * Deals with a task that admission has refused.
 *
 * <p>Three of the JDK's policies drop tasks and leave their futures hanging, so for exactly those classes the policy is
 * carried out here. Any other handler may keep the task, and often does so by putting it into the queue. The pool
 * therefore expects a task for as long as such a handler runs: it keeps a worker, and does not terminate short of
 * {@code shutdownNow}.
 */
record Rejector(
        Engine engine,
        ThreadPoolExecutor pool,
        Control control,
        Demand demand,
        WorkerSet workers,
        BlockingQueue<Runnable> queue,
        Backlog backlog,
        Vacancies vacancies) {

    void reject(Runnable queued, Verdict verdict, RejectedExecutionHandler handler) {
        Runnable task = Decoration.original(queued);
        Class<?> policy = handler.getClass();
        if (policy == ExplainingPolicy.class) {
            throw Refusals.explain(engine, task, verdict, "");
        } else if (handler instanceof BlockingPolicy blocking) {
            awaitAdmission(queued, blocking.nanos());
        } else if (policy == ThreadPoolExecutor.AbortPolicy.class) {
            handler.rejectedExecution(task, pool);
        } else if (policy == ThreadPoolExecutor.DiscardPolicy.class) {
            Tasks.abandon(task);
        } else if (policy == ThreadPoolExecutor.CallerRunsPolicy.class) {
            runInCaller(task);
        } else if (policy == ThreadPoolExecutor.DiscardOldestPolicy.class) {
            discardOldest(queued);
        } else {
            callCustom(task, handler);
        }
    }

    /** Repeats the whole of admission until it succeeds, or throws. */
    void awaitAdmission(Runnable queued, long nanos) {
        var verdict = new AtomicReference<>(Verdict.FULL);
        BooleanSupplier attempt = () -> {
            verdict.set(engine.admit(queued));
            return verdict.get() == Verdict.ADMITTED;
        };
        boolean isWorker = engine.currentRunner() != null;
        String circumstance;
        try {
            if (isWorker ? attempt.getAsBoolean() : vacancies.await(attempt, control, nanos)) {
                return;
            }
            circumstance = isWorker
                    ? ", and its own worker may not wait for room"
                    : ", after a wait of " + Text.duration(nanos);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            circumstance = ", and the submitter was interrupted";
        }
        throw Refusals.explain(engine, queued, verdict.get(), control.isRunning() ? circumstance : "");
    }

    private void runInCaller(Runnable task) {
        if (pool.isShutdown()) {
            Tasks.abandon(task);
        } else {
            task.run();
        }
    }

    private void discardOldest(Runnable queued) {
        Runnable task = Decoration.original(queued);
        if (pool.isShutdown()) {
            Tasks.abandon(task);
        } else if (discardUntilRoom()) {
            if (engine.options().isFromBuilder()) {
                // No subclass is watching, and the task must not be decorated twice.
                engine.admitOrReject(queued);
            } else {
                pool.execute(task);
            }
        } else if (engine.admit(queued) != Verdict.ADMITTED) {
            // There was nothing older to drop. Unless something has arrived since, the new task is the oldest.
            if (Tasks.hasDueTask(queue)) {
                discardOldest(queued);
            } else {
                Tasks.abandon(task);
            }
        }
    }

    /**
     * Drops the oldest task, and tells whether there was one. A queue whose capacity was lowered needs more dropped,
     * and one call to {@code execute} for each would overflow the stack.
     */
    private boolean discardUntilRoom() {
        boolean discarded = false;
        int size = queue.size();
        for (Runnable oldest = queue.poll(); oldest != null; oldest = queue.poll()) {
            Tasks.abandon(Decoration.original(oldest));
            discarded = true;
            int before = size;
            size = queue.size();
            if (size == 0 || size >= before || queue.remainingCapacity() > 0) {
                break;
            }
        }
        workers.workMayBeOver();
        return discarded;
    }

    private void callCustom(Runnable task, RejectedExecutionHandler handler) {
        if (control.isRunning()) {
            demand.expectTask();
            try {
                workers.ensureQuietly(1);
                handler.rejectedExecution(task, pool);
            } finally {
                demand.stopExpectingTask();
                workers.workMayBeOver();
            }
        } else {
            handler.rejectedExecution(task, pool);
        }
        if (!workers.willRunQueuedTasks() && backlog.withdraw(task)) {
            throw new RejectedExecutionException(
                    "Task " + task + " was queued by the rejection handler, but would never run in " + pool);
        }
        workers.ensureQuietly(engine.options().growsFirst() ? demand.needed() : 1);
    }
}
