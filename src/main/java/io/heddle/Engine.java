package io.heddle;

import io.heddle.Admission.Verdict;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pool behind the public classes, which only forward to it. It wires the parts together and puts their steps in
 * order; each part says what holds in it.
 *
 * <pre>
 * execute -&gt; Intake -&gt; Admission -&gt; queue -&gt; Worker -&gt; Hooks
 *                         |           |        |
 *                      Rejector    Backlog   WorkerSet, as Demand advises -&gt; Control
 * </pre>
 */
final class Engine {
    /** What the JDK's superclasses are given. They lend their type, and must never start a thread. */
    static final ThreadFactory NO_THREADS = worker -> {
        throw new AssertionError("A method of the JDK's pool was not overridden, and tried to start a thread");
    };

    private final ThreadPoolExecutor pool;
    private final BlockingQueue<Runnable> queue;
    private final Control control = new Control();
    private final Spinner resultSpinner = new Spinner(Parker.system);
    private final Roster roster = new Roster();
    private final Vacancies vacancies = new Vacancies();
    private final Deadlocks deadlocks = new Deadlocks(this);
    private final Object resizeLock = new Object();
    private final Options options;
    private final Intake intake;
    private final UnreadFailures unreadFailures;
    private final Meters meters;
    private final Observation observation;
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
            RejectedExecutionHandler handler,
            Options options) {
        this.pool = pool;
        this.queue = Arguments.notNull(queue, "workQueue");
        this.threadFactory = Arguments.notNull(threadFactory, "threadFactory");
        this.handler = Arguments.notNull(handler, "handler");
        this.options = options;
        meters = new Meters(queue);
        String label = Objects.requireNonNullElseGet(
                options.name(),
                () -> pool.getClass().getName() + "@" + Integer.toHexString(System.identityHashCode(pool)));
        observation = new Observation(this, roster, meters, options, label);
        intake = new Intake(this, options);
        unreadFailures = new UnreadFailures(options);
        Occupancy occupancy = options.growsFirst() ? new Occupancy((HeddleQueue<Runnable>) queue, roster) : null;
        demand = new Demand(control, queue, limits, occupancy);
        workers = new WorkerSet(control, demand, roster, new WorkerOwner(hooks));
        backlog = new Backlog(queue, control, workers);
        admission = occupancy == null
                ? new QueueFirstAdmission(control, demand, workers, queue, backlog)
                : new GrowFirstAdmission(
                        control,
                        demand,
                        workers,
                        (HeddleQueue<Runnable>) queue,
                        backlog,
                        occupancy,
                        options.maxQueueWaitNanos());
        rejector = new Rejector(this, pool, control, demand, workers, queue, backlog, vacancies);
    }

    Options options() {
        return options;
    }

    Meters meters() {
        return meters;
    }

    Observation observation() {
        return observation;
    }

    /** Counts the current task as failed. One that runs on another thread, as a rejected one may, is not the pool's. */
    void countFailure() {
        TaskRunner runner = currentRunner();
        if (runner != null) {
            runner.countFailure();
        }
    }

    Intake intake() {
        return intake;
    }

    UnreadFailures unreadFailures() {
        return unreadFailures;
    }

    Deadlocks deadlocks() {
        return deadlocks;
    }

    /** Returns the current thread's runner, if it is one of this pool's workers. */
    @Nullable
    TaskRunner currentRunner() {
        return TaskRunner.current(control);
    }

    void execute(Runnable task) {
        Runnable queued = intake.toQueue(Arguments.notNull(task, "task"));
        Verdict verdict = admit(queued);
        if (verdict != Verdict.ADMITTED) {
            reject(queued, verdict);
        }
    }

    Verdict admit(Runnable queued) {
        Verdict verdict = admission.tryAdmit(queued);
        boolean mayHelp = verdict == Verdict.FULL || verdict == Verdict.OVERDUE;
        return mayHelp && backlog.purgeIfCancelled() ? admission.tryAdmit(queued) : verdict;
    }

    void reject(Runnable queued, Verdict verdict) {
        rejector.reject(queued, verdict, handler);
    }

    /** For a handler that delegates to {@code blockFor}. The rejection has been counted. */
    void awaitAdmission(Runnable task, long nanos) {
        rejector.awaitAdmission(intake.toQueue(task), nanos, verdict -> {});
    }

    /** Settles the fate of a task that the caller has put into the queue. False means that it was withdrawn. */
    <T> boolean confirmQueued(T task, Predicate<? super T> withdraw) {
        return backlog.confirm(task, withdraw, demand.forDueTask());
    }

    void restoreWorkersQuietly() {
        workers.ensureQuietly(demand.forDueTask());
    }

    void workMayBeOver() {
        workers.workMayBeOver();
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
        vacancies.signal();
        workers.interruptIdle();
        workers.ensureQuietly(1);
        workers.workMayBeOver();
    }

    List<Runnable> shutdownNow() {
        return shutdownNow(() -> Tasks.drain(queue));
    }

    List<Runnable> shutdownNow(Supplier<List<Runnable>> drain) {
        List<Runnable> unstarted = workers.stopAnd(drain);
        vacancies.signal();
        if (options.isFromBuilder()) {
            unstarted.forEach(Tasks::abandonQuietly);
            unstarted.replaceAll(Carrier::original);
        }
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
        return control.isStopped();
    }

    boolean isTerminating() {
        return isShutdown() && !isTerminated();
    }

    boolean isTerminated() {
        return control.isTerminated();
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
        adjustWorkers(before, change.apply(before));
    }

    void resize(int core, int max) {
        Arguments.sizes(core, max, "resize");
        changeLimits(limits -> limits.withSizes(core, max));
    }

    void resize(int core, int max, int capacity) {
        Arguments.sizes(core, max, "resize");
        if (!(queue instanceof HeddleQueue<Runnable> own)) {
            throw new UnsupportedOperationException("resize: capacity needs a HeddleQueue, but the queue is a "
                    + queue.getClass().getName() + "; use resize(core, max)");
        }
        Arguments.atLeast(options.growsFirst() ? 0 : 1, capacity, "resize: capacity");
        Limits before;
        // Of two calls at once, one sets all three numbers last.
        synchronized (resizeLock) {
            // What rises goes first, so that no submitter finds less room than either setting gives.
            own.setCapacityOrZero(Math.max(capacity, own.capacity()));
            before = demand.changeLimits(limits -> limits.withSizes(core, max));
            own.setCapacityOrZero(capacity);
        }
        adjustWorkers(before, before.withSizes(core, max));
    }

    private void adjustWorkers(Limits before, Limits after) {
        if (after.isStricterThan(before)) {
            workers.interruptIdle();
        }
        admission.adjustTo(before, after);
        vacancies.signal();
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
        return options.taskDecorator() == null ? backlog.remove(task) : backlog.removeOriginal(task);
    }

    void purge() {
        backlog.purge();
    }

    int workerCount() {
        return control.workerCount();
    }

    boolean everyWorkerIsBusy() {
        return roster.members().stream().allMatch(Worker::isBusy);
    }

    /** A busy worker may also be between two tasks, waiting for the queue's lock. */
    boolean isInTask(Thread thread) {
        return roster.members().stream()
                .anyMatch(worker -> worker.thread == thread && worker.runner.runningTask() >= 0);
    }

    List<Thread> busyThreads() {
        return roster.members().stream()
                .filter(Worker::isBusy)
                .flatMap(worker -> Stream.ofNullable(worker.thread))
                .toList();
    }

    int poolSize() {
        return roster.members().size();
    }

    int largestPoolSize() {
        return roster.largestSize();
    }

    TaskCounts counts() {
        return roster.counts();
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

    private final class WorkerOwner implements WorkerSet.Owner {
        private final Hooks hooks;

        WorkerOwner(Hooks hooks) {
            this.hooks = hooks;
        }

        @Override
        public Worker newWorker(@Nullable Runnable firstTask) {
            var runner =
                    new TaskRunner(control, hooks, options, meters, new Stopwatch(meters, queue, observation.label()));
            return new Worker(workers, demand, queue, vacancies, observation, runner, firstTask);
        }

        @Override
        public ThreadFactory threadFactory() {
            return pool.getThreadFactory();
        }

        @Override
        public Options options() {
            return options;
        }

        @Override
        public void placeReleased() {
            deadlocks.search();
        }

        @Override
        public void terminated() {
            try {
                observation.terminated();
                unreadFailures.poolTerminated();
            } finally {
                hooks.terminated();
            }
        }
    }
}
