package io.heddle.internal.agent;

import io.heddle.internal.util.Arguments;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ThreadFactory;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Lets a Java agent carry the submitter's context into a task. Agents do that by rewriting methods of the JDK's pools,
 * which Heddle's pools never call. So under an agent each task is shown to the {@link AgentRelay}, and what comes back
 * runs in the task's place: the agent's wrapper, or the same object with the context attached.
 *
 * <p>A pool that has a {@code taskDecorator} does this as the decorator's last step.
 */
public final class Agents {
    /** A constant, so that without an agent the JIT compiler removes every use of this class. */
    public static final boolean IS_PRESENT = detect();

    private Agents() {}

    @SuppressWarnings("deprecation") // Its replacement cannot see the boot loader's packages.
    private static boolean detect() {
        // A package is known once one of its classes is loaded, and the JVM loads this one only to start an agent.
        if (Package.getPackage("sun.instrument") == null) {
            return false;
        }
        try {
            // OpenTelemetry does not touch a task outside a span, so a probe cannot detect it. Look for its package.
            return Package.getPackage("io.opentelemetry.javaagent.bootstrap") != null || AgentRelay.WRAPS_TASKS;
        } catch (SecurityException forbidden) {
            return false;
        }
    }

    /** Tells whether the JVM runs with the agent that moves pools onto Heddle. */
    @SuppressWarnings("deprecation") // Its replacement cannot see the boot loader's packages.
    public static boolean isHeddlesPresent() {
        try {
            return Package.getPackage("sun.instrument") != null
                    && (Package.getPackage("io.heddle.agent") != null
                            || ClassLoader.getSystemClassLoader().getDefinedPackage("io.heddle.agent") != null);
        } catch (SecurityException forbidden) {
            return false;
        }
    }

    /** Under an agent, extends the decorator so that the decorated task runs in the submitter's context. */
    public static @Nullable UnaryOperator<Runnable> aroundDecorator(@Nullable UnaryOperator<Runnable> decorator) {
        return IS_PRESENT && decorator != null ? task -> decorate(task, decorator) : decorator;
    }

    private static Runnable decorate(Runnable task, UnaryOperator<Runnable> decorator) {
        Runnable given = task instanceof Periodic periodic ? periodic.task() : task;
        Runnable decorated = Arguments.notNull(decorator.apply(given), "the result of taskDecorator");
        return task instanceof Periodic
                ? AgentRelay.INSTANCE.passPeriodic(decorated)
                : AgentRelay.INSTANCE.pass(new FreshRunnable(decorated));
    }

    /** An agent may replace a new pool's thread factory, so that workers inherit no context. */
    public static ThreadFactory threadFactory(ThreadFactory given) {
        return IS_PRESENT ? AgentRelay.factoryInPlaceOf(given) : given;
    }

    /** Returns what a timer or a future is to run once. Call this only under an agent. */
    public static Runnable carry(Runnable task) {
        return AgentRelay.INSTANCE.pass(new FreshRunnable(task));
    }

    public static <V extends @Nullable Object> Callable<V> carry(Callable<V> task) {
        return AgentRelay.INSTANCE.pass(new FreshCallable<>(task));
    }

    /** Returns what a periodic timer is to run. Some agents carry no context into one. */
    public static Runnable carryPeriodic(Runnable task, boolean decoratorFollows) {
        if (!IS_PRESENT) {
            return task;
        }
        return decoratorFollows ? new Periodic(task) : AgentRelay.INSTANCE.passPeriodic(task);
    }

    /**
     * A subclass's {@code decorateTask} may run the task directly and bypass the timer, which would lose the context.
     * So it is given the agent's wrapper, if the agent makes one.
     */
    public static Runnable forDecorateTask(Runnable task, boolean isPeriodic) {
        if (!IS_PRESENT || !AgentRelay.WRAPS_TASKS) {
            return task;
        }
        return isPeriodic ? AgentRelay.INSTANCE.passPeriodic(task) : AgentRelay.INSTANCE.pass(task);
    }

    public static <V extends @Nullable Object> Callable<V> forDecorateTask(Callable<V> task) {
        return IS_PRESENT && AgentRelay.WRAPS_TASKS ? AgentRelay.INSTANCE.pass(task) : task;
    }

    /**
     * Some agents attach context to the task object and make no wrapper. If {@code decorateTask} replaced the timer,
     * this lets such an agent attach it to the replacement.
     */
    public static <V extends @Nullable Object> RunnableScheduledFuture<V> attach(
            RunnableScheduledFuture<V> entry, RunnableScheduledFuture<V> timer) {
        if (IS_PRESENT && !AgentRelay.WRAPS_TASKS && entry != timer && !timer.isPeriodic()) {
            Runnable unused = AgentRelay.INSTANCE.pass(entry);
        }
        return entry;
    }

    /**
     * Lets the agent wrap or mark a task that has no future, and executes the result. Call this only under an agent.
     */
    public static void execute(Runnable task, Executor executor) {
        AgentRelay.INSTANCE.passOn(task, executor);
    }

    /** Takes off the agents' wrappers. Those are classes of the boot loader with a public method {@code unwrap}. */
    public static Runnable original(Runnable queued) {
        if (IS_PRESENT && queued instanceof Periodic periodic) {
            return periodic.task();
        }
        return IS_PRESENT && withoutWrappers(queued) instanceof Runnable inner ? inner : queued;
    }

    /** Returns the caller's own task, of either kind, for what {@code carry} or {@link #execute} made of it. */
    public static Object submitted(Object task) {
        if (!IS_PRESENT) {
            return task;
        }
        Object inner = withoutWrappers(task);
        return inner instanceof FreshRunnable runnable
                ? runnable.task
                : inner instanceof FreshCallable<?> callable ? callable.task : inner;
    }

    private static Object withoutWrappers(Object task) {
        Class<?> type = task.getClass();
        // This library may be on the boot class path too.
        if (type.getModule().isNamed()
                || type.getClassLoader() != null
                || type.getName().startsWith("io.heddle.")) {
            return task;
        }
        try {
            Object inner = type.getMethod("unwrap").invoke(task);
            return inner instanceof Runnable || inner instanceof Callable ? withoutWrappers(inner) : task;
        } catch (ReflectiveOperationException notAWrapper) {
            return task;
        }
    }

    /** Tells the decorator's last step that a task is periodic. */
    private record Periodic(Runnable task) implements Runnable {
        @Override
        public void run() {
            task.run();
        }
    }

    /**
     * An agent may store the context on the task object, so two submissions of one task would overwrite each other's.
     * This gives each submission an object of its own.
     */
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
}
