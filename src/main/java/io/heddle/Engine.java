package io.heddle;

import io.heddle.Admission.Verdict;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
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
    @SuppressWarnings("UnnecessaryAnonymousClass") // A JVM's first lambda takes longer than making a pool.
    static final ThreadFactory NO_THREADS = new ThreadFactory() {
        @Override
        public Thread newThread(Runnable worker) {
            throw new AssertionError("A method of the JDK's pool was not overridden, and tried to start a thread");
        }
    };

    private final ThreadPoolExecutor pool;
    private final BlockingQueue<Runnable> queue;
    private final Control control = new Control();
    private final Spinner resultSpinner = new Spinner(Parker.system);
    private final Roster roster = new Roster();
    private final Vacancies vacancies = new Vacancies();
    private final CancelledFutures cancelledFutures = new CancelledFutures();
    private final AtomicInteger workersAwaitingTermination = new AtomicInteger();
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

    /** Null unless the pool grows before it queues. */
    private final @Nullable Occupancy occupancy;

    /** Null unless the pool is from a builder. */
    private final @Nullable Deadlocks deadlocks;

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
        Preloading.ensureDone();
        if (options.isFromBuilder()) {
            Preloading.ensureDoneForCancelling();
        }
        this.pool = pool;
        this.queue = Arguments.notNull(queue, "workQueue");
        this.threadFactory = Arguments.notNull(threadFactory, "threadFactory");
        this.handler = Arguments.notNull(handler, "handler");
        this.options = options;
        meters = new Meters(queue);
        observation = new Observation(this, roster, meters, options, pool);
        intake = new Intake(this, options);
        unreadFailures = new UnreadFailures(options);
        occupancy = options.growsFirst() ? new Occupancy((HeddleQueue<Runnable>) queue, roster) : null;
        boolean growsPastCore = options.isFromBuilder() && !(queue instanceof TimerQueue);
        demand = new Demand(control, queue, limits, occupancy, growsPastCore);
        workers = new WorkerSet(control, demand, roster, new WorkerOwner(hooks));
        backlog = new Backlog(queue, control, demand, workers, vacancies);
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
        deadlocks = options.isFromBuilder() ? new Deadlocks(options, control, workers, queue, backlog) : null;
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
        try {
            TaskRunner runner = currentRunner();
            if (runner != null) {
                runner.countFailure();
            }
        } catch (OutOfMemoryError notAWorker) {
            // Only a thread that has no runner needs memory to find that out. The future has to complete.
        }
    }

    Intake intake() {
        return intake;
    }

    UnreadFailures unreadFailures() {
        return unreadFailures;
    }

    Deadlocks deadlocks() {
        return Objects.requireNonNull(deadlocks);
    }

    CancelledFutures cancelledFutures() {
        return cancelledFutures;
    }

    /** Returns the current thread's runner, if it is one of this pool's workers. */
    @Nullable
    TaskRunner currentRunner() {
        return TaskRunner.current(control);
    }

    void execute(Runnable task) {
        StackRoom.require();
        Runnable queued = intake.toQueue(Arguments.notNull(task, "task"));
        // A worker may not wait in line, so it cannot be asked to wait its turn.
        Verdict verdict =
                vacancies.isRoomReserved() && !isShutdown() && currentRunner() == null ? Verdict.FULL : admit(queued);
        if (verdict != Verdict.ADMITTED) {
            reject(queued, verdict);
        }
    }

    Verdict admit(Runnable queued) {
        Verdict verdict = admission.tryAdmit(queued);
        boolean mayHelp = verdict == Verdict.FULL || verdict == Verdict.OVERDUE;
        if (mayHelp && cancelledFutures.purgeIfWorthwhile(backlog, queue)) {
            verdict = admission.tryAdmit(queued);
        }
        return noted(queued, verdict);
    }

    private Verdict noted(Runnable queued, Verdict verdict) {
        if (deadlocks != null && verdict == Verdict.ADMITTED) {
            deadlocks.submitted(queued);
        }
        return verdict;
    }

    void reject(Runnable queued, Verdict verdict) {
        rejector().reject(queued, verdict, handler);
    }

    /** It has no state of its own, and many pools never need one. */
    private Rejector rejector() {
        return new Rejector(this, pool, control, demand, workers, queue, backlog, vacancies);
    }

    /** For a handler that delegates to {@code blockFor}. The rejection has been counted. */
    void awaitAdmission(Runnable task, long nanos) {
        rejector().awaitAdmission(intake.toQueue(task), Verdict.FULL, nanos, verdict -> {});
    }

    /** Settles the fate of a task that the caller has put into the queue. Unless it is admitted, it was withdrawn. */
    <T extends Runnable> Verdict confirmQueued(T task, Predicate<? super T> withdraw) {
        return noted(task, backlog.confirm(task, withdraw, demand.forDueTask()));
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

    void shutdown() {
        shutdown(null);
    }

    /** Shuts down, and runs the sweep, under no lock, before the pool can terminate. */
    void shutdown(@Nullable Runnable sweep) {
        StackRoom.require();
        try {
            workers.beginShutdown(false);
            if (sweep != null) {
                sweep.run();
            }
        } finally {
            workers.endShutdown();
            vacancies.signal();
            workers.interruptIdle();
            workers.ensureQuietly(1);
            workers.workMayBeOver();
        }
    }

    List<Runnable> shutdownNow() {
        return shutdownNow(null);
    }

    /** Stops the pool, and empties the queue, under no lock, before the pool can terminate. */
    List<Runnable> shutdownNow(@Nullable Supplier<List<Runnable>> drain) {
        StackRoom.require();
        List<Runnable> unstarted = null;
        try {
            workers.beginShutdown(true);
            vacancies.signal();
            unstarted = drain == null ? backlog.drain() : drain.get();
            return handBack(unstarted);
        } finally {
            endStop(unstarted != null && unstarted.isEmpty());
        }
    }

    /** What the {@code terminated} hook throws reaches the caller only if that loses it no tasks. */
    private void endStop(boolean mayThrow) {
        workers.endShutdown();
        try {
            workers.workMayBeOver();
        } catch (Throwable hookFailure) {
            if (mayThrow) {
                throw hookFailure;
            }
            Failures.report(hookFailure);
        }
    }

    /** Takes a scheduler's timers out if they are not due within the delay, and returns them as shutdownNow would. */
    List<Runnable> removeTimersDueAfter(long delayNanos) {
        return queue instanceof TimerQueue timers ? handBack(timers.removeDueAfter(delayNanos)) : List.of();
    }

    /** It uses no iterator, so that it needs no memory. */
    private List<Runnable> handBack(List<Runnable> unstarted) {
        for (int index = 0; index < unstarted.size(); index++) {
            Runnable entry = unstarted.get(index);
            if (options.isFromBuilder()) {
                Tasks.abandonQuietly(entry);
            }
            unstarted.set(index, Carrier.original(entry));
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
        long nanos = Arguments.notNull(unit, "unit").toNanos(timeout);
        if (nanos > 0 && options.isFromBuilder() && !isTerminated() && currentRunner() != null) {
            return awaitOtherWorkers(nanos) && OtherWorkers.isCalledByClose();
        }
        return workers.awaitTermination(nanos);
    }

    boolean awaitOtherWorkers(long nanos) throws InterruptedException {
        return OtherWorkers.await(control, workersAwaitingTermination, nanos);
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
        StackRoom.require();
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
        StackRoom.require();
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
        StackRoom.require();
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
        StackRoom.require();
        return (options.taskDecorator() == null || queue instanceof TimerQueue)
                ? backlog.remove(task)
                : backlog.removeOriginal(task);
    }

    void purge() {
        StackRoom.require();
        backlog.purge();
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

    int workerCount() {
        return control.workerCount();
    }

    int poolSize() {
        return roster.size();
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
        public Worker newWorker(@Nullable Runnable firstTask, boolean spare) {
            var runner = new TaskRunner(
                    control, hooks, options, meters, new Stopwatch(meters, queue, observation), occupancy);
            return new Worker(workers, demand, queue, vacancies, observation, runner, firstTask, spare);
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
        public void terminated() {
            try {
                if (deadlocks != null) {
                    deadlocks.stop();
                }
                observation.terminated();
                unreadFailures.poolTerminated();
            } finally {
                hooks.announceTermination();
            }
        }
    }
}
