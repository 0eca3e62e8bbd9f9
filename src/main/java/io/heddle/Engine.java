package io.heddle;

import io.heddle.Control.State;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The pool behind the public classes, which only forward to it. It wires the parts together and puts their steps in
 * order; each part says what holds in it.
 *
 * <pre>
 * execute -&gt; Admission -&gt; queue -&gt; Worker -&gt; Hooks
 *               |           |        |
 *            Rejector    Backlog   WorkerSet, as Demand advises -&gt; Control
 * </pre>
 */
final class Engine {
    private final ThreadPoolExecutor pool;
    private final BlockingQueue<Runnable> queue;
    private final Control control = new Control();
    private final Spinner resultSpinner = new Spinner(Parker.SYSTEM);
    private final Demand demand;
    private final WorkerSet workers;
    private final Backlog backlog;
    private final Admission admission;
    private final Rejector rejector;
    private volatile ThreadFactory threadFactory;
    private volatile RejectedExecutionHandler handler;

    /** Calls nothing on the pool, which is still being constructed. */
    Engine(
            ThreadPoolExecutor pool,
            Hooks hooks,
            Limits limits,
            BlockingQueue<Runnable> queue,
            ThreadFactory threadFactory,
            RejectedExecutionHandler handler) {
        this.pool = pool;
        this.queue = Arguments.notNull(queue, "workQueue");
        this.threadFactory = Arguments.notNull(threadFactory, "threadFactory");
        this.handler = Arguments.notNull(handler, "handler");
        demand = new Demand(control, queue, limits);
        workers = new WorkerSet(control, demand, queue, hooks, pool::getThreadFactory);
        backlog = new Backlog(queue, control, workers);
        admission = new QueueFirstAdmission(control, demand, workers, queue, backlog);
        rejector = new Rejector(pool, control, demand, workers, queue, backlog, admission);
    }

    void execute(Runnable task) {
        if (admission.tryAdmit(Arguments.notNull(task, "task"))) {
            return;
        }
        if (!(control.isRunning() && backlog.purgeIfCancelled() && admission.tryAdmit(task))) {
            reject(task);
        }
    }

    void reject(Runnable task) {
        rejector.reject(task, handler);
    }

    /** Settles the fate of a task that the caller has put into the queue. False means that it was withdrawn. */
    <T> boolean confirmQueued(T task, Predicate<? super T> withdraw) {
        return backlog.confirm(task, withdraw, demand.forDueTask());
    }

    void restoreCoreQuietly() {
        workers.ensureQuietly(demand.forDueTask());
    }

    void workMayBeOver() {
        workers.workMayBeOver();
    }

    /** Makes the future for a task, which the caller gave as {@code original}. */
    <T extends @Nullable Object> RunnableFuture<T> newFuture(Callable<T> task, Object original) {
        return queue instanceof PriorityBlockingQueue && original instanceof Comparable<?> key
                ? new ComparableFuture<>(this, task, key)
                : new TaskFuture<>(this, task);
    }

    Spinner resultSpinner() {
        return resultSpinner;
    }

    Backlog backlog() {
        return backlog;
    }

    void shutdown() {
        shutdown(() -> {});
    }

    /** Shuts down, and runs the sweep before the pool can terminate. */
    void shutdown(Runnable sweep) {
        workers.shutDownAnd(sweep);
        workers.interruptIdle();
        workers.ensureQuietly(1);
        workers.workMayBeOver();
    }

    List<Runnable> shutdownNow() {
        return shutdownNow(() -> Tasks.drain(queue));
    }

    List<Runnable> shutdownNow(Supplier<List<Runnable>> drain) {
        List<Runnable> unstarted = workers.stopAnd(drain);
        try {
            workers.workMayBeOver();
        } catch (Throwable hookFailure) {
            if (unstarted.isEmpty()) {
                throw hookFailure;
            }
            // Throwing would lose the tasks.
            Failures.report(hookFailure);
        }
        return unstarted;
    }

    boolean isShutdown() {
        return !control.isRunning();
    }

    boolean isStopped() {
        return control.hasReached(State.STOP);
    }

    boolean isTerminating() {
        return isShutdown() && !isTerminated();
    }

    boolean isTerminated() {
        return control.hasReached(State.TERMINATED);
    }

    boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return workers.awaitTermination(Arguments.notNull(unit, "unit").toNanos(timeout));
    }

    ThreadFactory threadFactory() {
        return threadFactory;
    }

    void setThreadFactory(ThreadFactory threadFactory) {
        this.threadFactory = Arguments.notNull(threadFactory, "threadFactory");
    }

    RejectedExecutionHandler handler() {
        return handler;
    }

    void setHandler(RejectedExecutionHandler handler) {
        this.handler = Arguments.notNull(handler, "handler");
    }

    Limits limits() {
        return demand.limits();
    }

    long keepAlive(TimeUnit unit) {
        return Arguments.notNull(unit, "unit").convert(limits().keepAliveNanos(), TimeUnit.NANOSECONDS);
    }

    /** Changes the limits in one step, and brings the workers into line with them. */
    void changeLimits(UnaryOperator<Limits> change) {
        Limits before = demand.changeLimits(change);
        Limits after = change.apply(before);
        if (after.isStricterThan(before)) {
            workers.interruptIdle();
        }
        if (after.core() > before.core()) {
            int wanted = Math.min(after.core() - before.core(), queue.size());
            while (wanted > 0 && prestartCoreThread() && !queue.isEmpty()) {
                wanted--;
            }
        }
    }

    boolean prestartCoreThread() {
        return workers.startIdle(limits().core());
    }

    int prestartAllCoreThreads() {
        // Bounded, since workers with a short keep-alive can retire as fast as they start.
        int started = 0;
        while (started < limits().core() && prestartCoreThread()) {
            started++;
        }
        return started;
    }

    BlockingQueue<Runnable> queue() {
        return queue;
    }

    boolean remove(Runnable task) {
        return backlog.remove(task);
    }

    void purge() {
        backlog.purge();
    }

    int poolSize() {
        return workers.roster().members().size();
    }

    int largestPoolSize() {
        return workers.roster().largestSize();
    }

    TaskCounts counts() {
        return workers.roster().counts();
    }

    long taskCount() {
        TaskCounts counts = counts();
        return counts.completed() + counts.active() + queue.size();
    }

    /** Describes the pool in the JDK's format, which users' logs and tests depend on. */
    String describe() {
        String state = isTerminated() ? "Terminated" : isShutdown() ? "Shutting down" : "Running";
        TaskCounts counts = counts();
        return pool.getClass().getName() + "@" + Integer.toHexString(pool.hashCode())
                + "[" + state
                + ", pool size = " + poolSize()
                + ", active threads = " + counts.active()
                + ", queued tasks = " + queue.size()
                + ", completed tasks = " + counts.completed() + "]";
    }
}
