package io.heddle;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Lets a Java agent carry the submitter's context into a task. Agents do that by rewriting methods of the JDK's pools,
 * which Heddle's pools never call. So under an agent each task is shown to a JDK scheduler that is shut down, and what
 * reaches its {@code decorateTask} runs in the task's place: the agent's wrapper, or the same object with the context
 * attached.
 *
 * <p>The context goes inside the pool's own futures and timers, so that the engine still knows them. Only a task that
 * is queued as it is, by {@code execute}, is queued in the agent's wrapper, as in the JDK's pool. A pool that has a
 * {@code taskDecorator} does all of this as the decorator's last step instead.
 *
 * <p>Nothing here is shared between threads but the relay, which holds no task.
 */
final class AgentContext {
    /** A constant, so that without an agent the compiler drops every use of this class. */
    static final boolean IS_PRESENT = detect();

    private AgentContext() {}

    @SuppressWarnings("deprecation") // Its replacement cannot see the boot loader's packages.
    private static boolean detect() {
        // A package is known once one of its classes is loaded, and the JVM loads this one only to start an agent.
        if (Package.getPackage("sun.instrument") == null) {
            return false;
        }
        try {
            // OpenTelemetry leaves a task alone outside a span, so it can only be known by name.
            return Package.getPackage("io.opentelemetry.javaagent.bootstrap") != null || Relay.WRAPS_TASKS;
        } catch (SecurityException forbidden) {
            return false;
        }
    }

    /** Returns options whose decorator, if there is one, runs within the submitter's context. */
    static Options aroundDecorator(Options options) {
        UnaryOperator<Runnable> decorator = options.taskDecorator();
        if (!IS_PRESENT || decorator == null) {
            return options;
        }
        return new Options(
                options.name(),
                options.growsFirst(),
                options.maxQueueWaitNanos(),
                task -> decorate(task, decorator),
                options.failureListener(),
                options.skipsMissedTicks(),
                options.continuesAfterFailure(),
                options.observation());
    }

    private static Runnable decorate(Runnable task, UnaryOperator<Runnable> decorator) {
        Runnable given = task instanceof Periodic periodic ? periodic.task() : task;
        Runnable decorated = Arguments.notNull(decorator.apply(given), "the result of taskDecorator");
        return task instanceof Periodic
                ? Relay.INSTANCE.passPeriodic(decorated)
                : Relay.INSTANCE.pass(new FreshRunnable(decorated));
    }

    /** An agent may replace a new pool's thread factory, so that workers inherit no context. */
    static ThreadFactory threadFactory(ThreadFactory given) {
        return IS_PRESENT ? Relay.factoryInPlaceOf(Arguments.notNull(given, "threadFactory")) : given;
    }

    private static boolean appliesTo(Engine engine) {
        return IS_PRESENT && engine.options().taskDecorator() == null;
    }

    /** Returns what a timer is to run once. */
    static Runnable carry(Engine engine, Runnable task) {
        return appliesTo(engine) ? Relay.INSTANCE.pass(new FreshRunnable(task)) : task;
    }

    /** Returns what a timer or a future is to call. */
    static <V extends @Nullable Object> Callable<V> carry(Engine engine, Callable<V> task) {
        return appliesTo(engine) ? Relay.INSTANCE.pass(new FreshCallable<>(task)) : task;
    }

    /** Returns what a periodic timer is to run. Some agents carry no context into one. */
    static Runnable carryPeriodic(Engine engine, Runnable task) {
        if (!IS_PRESENT) {
            return task;
        }
        return appliesTo(engine) ? Relay.INSTANCE.passPeriodic(task) : new Periodic(task);
    }

    /** A subclass's {@code decorateTask} may run the task and not the timer, so it gets the wrapper, if any. */
    static Runnable forDecorateTask(Runnable task, boolean isPeriodic) {
        if (!IS_PRESENT || !Relay.WRAPS_TASKS) {
            return task;
        }
        return isPeriodic ? Relay.INSTANCE.passPeriodic(task) : Relay.INSTANCE.pass(task);
    }

    static <V extends @Nullable Object> Callable<V> forDecorateTask(Callable<V> task) {
        return IS_PRESENT && Relay.WRAPS_TASKS ? Relay.INSTANCE.pass(task) : task;
    }

    /** An agent that makes no wrapper attaches the context to what {@code decorateTask} returned instead. */
    static <V extends @Nullable Object> RunnableScheduledFuture<V> attach(
            RunnableScheduledFuture<V> entry, RunnableScheduledFuture<V> timer) {
        if (IS_PRESENT && !Relay.WRAPS_TASKS && entry != null && entry != timer && !timer.isPeriodic()) {
            Runnable unused = Relay.INSTANCE.pass(entry);
        }
        return entry;
    }

    /** Makes the future of a plain pool's task. */
    static <V extends @Nullable Object> RunnableFuture<V> newFuture(Engine engine, Runnable task, V result) {
        Intake intake = engine.intake();
        if (!appliesTo(engine)) {
            return intake.newFuture(task, result);
        }
        RunnableFuture<V> ordered = task instanceof Comparable ? intake.newFuture(task, result) : null;
        return ordered instanceof ComparableFuture
                ? ordered
                : remember(intake.newFuture(carry(engine, Arguments.notNull(task, "task")), result));
    }

    /** Makes the future of a plain pool's task. A priority queue compares the task itself, so that gets no wrapper. */
    static <V extends @Nullable Object> RunnableFuture<V> newFuture(Engine engine, Callable<V> task) {
        Intake intake = engine.intake();
        if (!appliesTo(engine)) {
            return intake.newFuture(task);
        }
        RunnableFuture<V> ordered = task instanceof Comparable ? intake.newFuture(task) : null;
        return ordered instanceof ComparableFuture
                ? ordered
                : remember(intake.newFuture(carry(engine, Arguments.notNull(task, "task"))));
    }

    private static <T extends Runnable> T remember(T task) {
        Relay.LATEST.set(new WeakReference<>(task));
        return task;
    }

    /** For {@code invokeAny}, which hides from {@code execute} a future that a subclass may have made. */
    static <V extends @Nullable Object> RunnableFuture<V> carryHidden(Engine engine, RunnableFuture<V> future) {
        return appliesTo(engine) && !hasContextInside(future)
                ? new CarriedFuture<>(future, carry(engine, future))
                : future;
    }

    private static boolean hasContextInside(Runnable task) {
        return task instanceof TaskFuture && !(task instanceof ComparableFuture);
    }

    /** Gives a task to a plain pool's engine. */
    static void execute(Engine engine, Runnable task) {
        if (!appliesTo(engine) || isCarried(Arguments.notNull(task, "task"))) {
            engine.execute(task);
            return;
        }
        Future<?> shown = Relay.INSTANCE.schedule(task, 0, TimeUnit.NANOSECONDS);
        try {
            engine.execute((Runnable) Relay.takeArrived());
        } catch (Throwable refusal) {
            // This makes the agent take back context that it attached, which would otherwise reach a later run.
            shown.cancel(false);
            throw refusal;
        }
    }

    private static boolean isCarried(Runnable task) {
        if (hasContextInside(task)) {
            Relay.LATEST.set(null);
            return true;
        }
        if (!Tasks.isCompletionServiceWrapper(task)) {
            return false;
        }
        Reference<Runnable> reference = Relay.LATEST.get();
        Runnable latest = reference == null ? null : reference.get();
        // The wrapper is remembered in turn, since a rejection handler may execute it again.
        if (latest == task || (latest instanceof TaskFuture<?> inner && !inner.isDone())) {
            remember(task);
            return true;
        }
        return false;
    }

    /** Removes a task that a plain pool may have queued in an agent's wrapper. */
    static boolean removeWrapped(Engine engine, Runnable task) {
        if (appliesTo(engine) && task != null) {
            for (Object queued : engine.queue().toArray()) {
                if (task.equals(original((Runnable) queued)) && engine.remove((Runnable) queued)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Takes off the agents' wrappers. Those are classes of the boot loader with a public method {@code unwrap}. */
    static Runnable original(Runnable queued) {
        if (IS_PRESENT && queued instanceof Periodic periodic) {
            return periodic.task();
        }
        Class<?> type = queued.getClass();
        if (!IS_PRESENT || type.getModule().isNamed() || type.getClassLoader() != null) {
            return queued;
        }
        try {
            return type.getMethod("unwrap").invoke(queued) instanceof Runnable inner ? original(inner) : queued;
        } catch (ReflectiveOperationException notAWrapper) {
            return queued;
        }
    }

    /** A scheduler that is shut down, and notes what its rewritten methods make of a task. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing that is scheduled here runs.
    private static final class Relay extends ScheduledThreadPoolExecutor {
        /** A completion service asks for a future, and at once executes a wrapper that hides it. */
        static final ThreadLocal<@Nullable Reference<Runnable>> LATEST = new ThreadLocal<>();

        static final Relay INSTANCE = new Relay(Engine.NO_THREADS);

        private static final ThreadLocal<@Nullable Object> ARRIVED = new ThreadLocal<>();

        static final boolean WRAPS_TASKS = wrapsTasks();

        private Relay(ThreadFactory factory) {
            super(0, factory, new DiscardPolicy());
            shutdown();
        }

        private static boolean wrapsTasks() {
            Runnable probe = new FreshRunnable(() -> {});
            return INSTANCE.pass(probe) != probe;
        }

        static ThreadFactory factoryInPlaceOf(ThreadFactory given) {
            return new Relay(given).getThreadFactory();
        }

        Runnable pass(Runnable task) {
            schedule(task, 0, TimeUnit.NANOSECONDS);
            return (Runnable) takeArrived();
        }

        @SuppressWarnings("unchecked") // A wrapper returns its task's result.
        <V extends @Nullable Object> Callable<V> pass(Callable<V> task) {
            schedule(task, 0, TimeUnit.NANOSECONDS);
            return (Callable<V>) takeArrived();
        }

        Runnable passPeriodic(Runnable task) {
            scheduleAtFixedRate(task, 0, 1, TimeUnit.NANOSECONDS);
            return (Runnable) takeArrived();
        }

        static Object takeArrived() {
            Object arrived = ARRIVED.get();
            ARRIVED.set(null);
            return Objects.requireNonNull(arrived);
        }

        @Override
        protected <V> RunnableScheduledFuture<V> decorateTask(Runnable task, RunnableScheduledFuture<V> future) {
            ARRIVED.set(task);
            return future;
        }

        @Override
        protected <V> RunnableScheduledFuture<V> decorateTask(Callable<V> task, RunnableScheduledFuture<V> future) {
            ARRIVED.set(task);
            return future;
        }
    }

    /** Tells the decorator's last step that a task is periodic. */
    private record Periodic(Runnable task) implements Runnable {
        @Override
        public void run() {
            task.run();
        }
    }

    /** An agent may attach context to the task object, which has room for one. So each submission has its own. */
    private static final class FreshRunnable implements Runnable {
        private final Runnable task;

        FreshRunnable(Runnable task) {
            this.task = task;
        }

        @Override
        public void run() {
            task.run();
        }

        @Override
        public String toString() {
            return task.toString();
        }
    }

    private static final class FreshCallable<V extends @Nullable Object> implements Callable<V> {
        private final Callable<V> task;

        FreshCallable(Callable<V> task) {
            this.task = task;
        }

        @Override
        public V call() throws Exception {
            return task.call();
        }

        @Override
        public String toString() {
            return task.toString();
        }
    }

    private record CarriedFuture<V extends @Nullable Object>(Future<V> future, Runnable carried)
            implements RunnableFuture<V> {
        @Override
        public void run() {
            carried.run();
        }

        @Override
        public boolean cancel(boolean mayInterruptIfRunning) {
            return future.cancel(mayInterruptIfRunning);
        }

        @Override
        public boolean isCancelled() {
            return future.isCancelled();
        }

        @Override
        public boolean isDone() {
            return future.isDone();
        }

        @Override
        public V get() throws InterruptedException, ExecutionException {
            return future.get();
        }

        @Override
        public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
            return future.get(timeout, unit);
        }
    }
}
