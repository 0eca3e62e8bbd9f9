package io.heddle;

import io.heddle.Admission.Verdict;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Deals with a task that admission has refused.
 *
 * <p>Three of the JDK's policies drop tasks and leave their futures hanging, so for exactly those classes the policy is
 * carried out here. Any other handler may keep the task, and often does so by putting it into the queue. The pool
 * therefore expects a task for as long as such a handler runs: it keeps a worker, and does not terminate short of
 * {@code shutdownNow}.
 */
final class Rejector {
    private final Engine engine;
    private final ThreadPoolExecutor pool;
    private final Control control;
    private final Demand demand;
    private final WorkerSet workers;
    private final BlockingQueue<Runnable> queue;
    private final Backlog backlog;
    private final Vacancies vacancies;

    Rejector(
            Engine engine,
            ThreadPoolExecutor pool,
            Control control,
            Demand demand,
            WorkerSet workers,
            BlockingQueue<Runnable> queue,
            Backlog backlog,
            Vacancies vacancies) {
        this.engine = engine;
        this.pool = pool;
        this.control = control;
        this.demand = demand;
        this.workers = workers;
        this.queue = queue;
        this.backlog = backlog;
        this.vacancies = vacancies;
    }

    void reject(Runnable queued, Verdict verdict, RejectedExecutionHandler handler) {
        Runnable task = Carrier.original(queued);
        if (handler instanceof BlockingPolicy blocking) {
            awaitAdmission(
                    queued,
                    verdict,
                    blocking.nanos(),
                    lastVerdict -> engine.observation().rejected(task, lastVerdict));
            return;
        }
        engine.observation().rejected(task, verdict);
        Class<?> policy = handler.getClass();
        if (policy == ExplainingPolicy.class) {
            throw explain(task, verdict, "");
        } else if (policy == ThreadPoolExecutor.AbortPolicy.class) {
            handler.rejectedExecution(task, pool);
        } else if (policy == ThreadPoolExecutor.DiscardPolicy.class) {
            Tasks.abandon(queued);
        } else if (policy == ThreadPoolExecutor.CallerRunsPolicy.class) {
            runInCaller(queued);
        } else if (policy == ThreadPoolExecutor.DiscardOldestPolicy.class) {
            discardOldest(queued);
        } else {
            engine.intake().whileRejecting(queued, () -> callCustom(task, handler));
        }
    }

    /** Repeats the whole of admission until it succeeds, or throws. */
    void awaitAdmission(Runnable queued, Verdict refusal, long longestNanos, Consumer<Verdict> beforeThrowing) {
        long nanos = TimedSubmission.limit(pool, longestNanos);
        var verdict = new AtomicReference<>(refusal);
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
        beforeThrowing.accept(verdict.get());
        throw explain(queued, verdict.get(), control.isRunning() ? circumstance : "");
    }

    private void runInCaller(Runnable queued) {
        if (pool.isShutdown()) {
            Tasks.abandon(queued);
            return;
        }
        TaskRunner runner = engine.currentRunner();
        if (runner == null) {
            queued.run();
        } else {
            runner.runUncounted(queued);
        }
    }

    private void discardOldest(Runnable queued) {
        if (pool.isShutdown()) {
            Tasks.abandon(queued);
        } else if (!engine.options().isFromBuilder() && discardUntilRoom()) {
            // A subclass sees the second attempt, as it does in the JDK's pool.
            pool.execute(queued);
        } else {
            discardUntilAdmitted(queued);
        }
    }

    /** Where there is nothing older to drop, the new task is the oldest. */
    private void discardUntilAdmitted(Runnable queued) {
        while (engine.admit(queued) != Verdict.ADMITTED) {
            // Without capacity, whatever is queued is on its way to a worker.
            Runnable oldest = control.isRunning() && Tasks.capacity(queue) > 0 ? queue.poll() : null;
            if (oldest == null) {
                if (engine.admit(queued) != Verdict.ADMITTED) {
                    Tasks.abandon(queued);
                }
                return;
            }
            Tasks.abandonQuietly(oldest);
            workers.workMayBeOver();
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
            Tasks.abandonQuietly(oldest);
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

    /** Names the pool, the reason and the numbers. The circumstance, unless it is empty, says what became of an attempt to wait. */
    private RejectedExecutionException explain(Runnable task, Verdict verdict, String circumstance) {
        String reason = "it is full";
        if (engine.isShutdown()) {
            reason = "it is shut down";
        } else if (verdict == Verdict.NO_THREAD) {
            reason = "it has no thread, and its thread factory returned null";
        } else if (verdict == Verdict.OVERDUE) {
            reason = "the oldest queued task has waited longer than the maxQueueWait of "
                    + Text.duration(engine.options().maxQueueWaitNanos());
        }
        return new RejectedExecutionException(
                engine.options().title() + " rejected " + task + ": " + reason + circumstance + " (" + numbers() + ")");
    }

    private String numbers() {
        return "threads: " + engine.counts().active() + " busy, " + engine.poolSize() + " started"
                + Text.bound("maximum", engine.limits().maximum()) + "; queue: "
                + queue.size() + " waiting" + Text.bound("capacity", Tasks.capacity(queue));
    }
}
