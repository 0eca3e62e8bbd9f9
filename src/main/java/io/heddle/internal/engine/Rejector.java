package io.heddle.internal.engine;

import io.heddle.internal.sync.Parker;
import io.heddle.internal.task.PoolTask;
import io.heddle.internal.task.WrappedTask;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.StackRoom;
import io.heddle.internal.util.Text;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;

/**
 * Deals with a task that admission has refused, as the pool's rejection handler says. Three of the JDK's handlers drop
 * tasks and leave their futures hanging, so for exactly those classes the policy is carried out here.
 */
public final class Rejector {
    private static final long HOLDING_BACK_NANOS = 100_000;

    private final ThreadPoolExecutor pool;
    private final PoolState state;
    private final Admission admission;
    private final BlockedSubmitters blockedSubmitters;
    private final PoolListener listener;
    private final RejectionMessages messages;
    private final DiscardOldest discardOldest;
    private final CustomHandlers customHandlers;
    private volatile RejectedExecutionHandler handler;

    public Rejector(
            RejectedExecutionHandler handler,
            ThreadPoolExecutor pool,
            PoolState state,
            Admission admission,
            BlockedSubmitters blockedSubmitters,
            PoolListener listener,
            RejectionMessages messages,
            DiscardOldest discardOldest,
            CustomHandlers customHandlers) {
        this.handler = Arguments.notNull(handler, "handler");
        this.pool = pool;
        this.state = state;
        this.admission = admission;
        this.blockedSubmitters = blockedSubmitters;
        this.listener = listener;
        this.messages = messages;
        this.discardOldest = discardOldest;
        this.customHandlers = customHandlers;
    }

    public RejectedExecutionHandler handler() {
        return handler;
    }

    public void setHandler(RejectedExecutionHandler handler) {
        this.handler = Arguments.notNull(handler, "handler");
    }

    public void reject(Runnable entry, Verdict verdict) {
        RejectedExecutionHandler given = handler;
        RejectedExecutionHandler current = admission.handlerFor(entry, given);
        String circumstance =
                current == given ? "" : ", and its rejection handler could not keep the task's key, tenant or deadline";
        if (verdict == Verdict.NO_THREAD && mayRunTaskAtOnce(current) && !PoolTask.isDue(entry)) {
            current = new ExplainingPolicy();
        }
        if (current instanceof BlockingHandler blocking) {
            awaitAdmission(() -> entry, verdict, patienceFor(entry, blocking.longestWaitNanos()), true);
            return;
        }
        count(entry, verdict);
        Class<?> policy = current.getClass();
        if (alwaysLosesATask(policy) || (policy == ThreadPoolExecutor.CallerRunsPolicy.class && !state.isRunning())) {
            listener.taskRefused(verdict);
        }
        if (policy == ExplainingPolicy.class) {
            throw messages.explain(entry, verdict, circumstance);
        } else if (policy == ThreadPoolExecutor.AbortPolicy.class) {
            current.rejectedExecution(WrappedTask.unwrap(entry), pool);
        } else if (policy == ThreadPoolExecutor.DiscardPolicy.class) {
            PoolTask.abandon(entry);
        } else if (policy == ThreadPoolExecutor.CallerRunsPolicy.class) {
            runInCaller(entry);
        } else if (policy == ThreadPoolExecutor.DiscardOldestPolicy.class) {
            discardOldestFor(entry);
        } else {
            callUsersHandler(current, entry, verdict);
        }
    }

    private static boolean alwaysLosesATask(Class<?> policy) {
        return policy == ExplainingPolicy.class
                || policy == ThreadPoolExecutor.AbortPolicy.class
                || policy == ThreadPoolExecutor.DiscardPolicy.class
                || policy == ThreadPoolExecutor.DiscardOldestPolicy.class;
    }

    /** What such a handler does with the task cannot be seen. One that throws or returns at once is taken to have dropped it. */
    private void callUsersHandler(RejectedExecutionHandler usersHandler, Runnable entry, Verdict verdict) {
        long start = Parker.system.nanoTime();
        boolean heldBack = false;
        try {
            customHandlers.call(usersHandler, entry);
            heldBack = Parker.system.nanoTime() - start >= HOLDING_BACK_NANOS;
        } finally {
            if (heldBack) {
                listener.submitterHeldBack();
            } else {
                listener.taskRefused(verdict);
            }
        }
    }

    /** Tells whether the handler is known to slow submitters down, and not to refuse their tasks. */
    public boolean holdsSubmittersBack() {
        RejectedExecutionHandler current = handler;
        return current instanceof BlockingHandler || current.getClass() == ThreadPoolExecutor.CallerRunsPolicy.class;
    }

    /** These run the task in the caller or as a new thread's first, either of which would fire a timer early. */
    private static boolean mayRunTaskAtOnce(RejectedExecutionHandler handler) {
        return handler instanceof BlockingHandler
                || handler.getClass() == ThreadPoolExecutor.CallerRunsPolicy.class
                || handler.getClass() == ThreadPoolExecutor.DiscardOldestPolicy.class;
    }

    void awaitAdmissionUncounted(Runnable entry, long longestNanos) {
        awaitAdmission(() -> entry, Verdict.FULL, patienceFor(entry, longestNanos), false);
    }

    private long patienceFor(Runnable entry, long longestNanos) {
        return TimedSubmission.limit(pool, Math.min(longestNanos, admission.patienceFor(entry)));
    }

    /** Repeats the whole of admission until it succeeds, or throws. */
    void awaitAdmission(Supplier<Runnable> entries, Verdict refusal, long nanos, boolean countsRejection) {
        var wait = new WaitForRoom(admission, entries, refusal);
        boolean isWorker = TaskRunner.current(state) != null;
        String circumstance;
        try {
            if (isWorker ? wait.attempt() : wait.await(blockedSubmitters, state, nanos)) {
                return;
            }
            circumstance = isWorker
                    ? ", and its own worker may not wait for room"
                    : ", after a wait of " + Text.duration(nanos);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            circumstance = ", and the submitter was interrupted";
        }
        if (countsRejection) {
            count(wait.entry(), wait.verdict());
            listener.taskRefused(wait.verdict());
        }
        throw messages.explain(wait.entry(), wait.verdict(), circumstance);
    }

    private void count(Runnable entry, Verdict verdict) {
        admission.countRejection(entry);
        listener.taskRejected(WrappedTask.unwrap(entry), verdict);
    }

    private void runInCaller(Runnable entry) {
        if (pool.isShutdown()) {
            PoolTask.abandon(entry);
            return;
        }
        TaskRunner runner = TaskRunner.current(state);
        if (runner == null) {
            entry.run();
        } else {
            runner.runUncounted(entry);
        }
    }

    private void discardOldestFor(Runnable entry) {
        StackRoom.requireDouble();
        if (pool.isShutdown()) {
            PoolTask.abandon(entry);
        } else {
            discardOldest.makeRoomFor(entry);
        }
    }
}
