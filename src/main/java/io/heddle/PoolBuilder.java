package io.heddle;

import io.heddle.internal.monitor.MonitorSettings;
import io.heddle.internal.pool.BuilderSettings;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.FailureHandler;
import io.heddle.internal.util.HelperThreads;
import io.heddle.internal.util.NamedThreadFactory;
import io.heddle.internal.util.VirtualThreadFactory;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The options that both kinds of pool have. A bad option, one that clashes with another, and one that is given twice
 * each throw from the call that gives it. A builder is not thread-safe, and can build any number of pools.
 *
 * @param <B> the builder's own type, which each option returns
 */
public abstract sealed class PoolBuilder<B extends PoolBuilder<B>>
        permits HeddleExecutorBuilder, HeddleScheduledExecutorBuilder {
    static final long DEFAULT_KEEP_ALIVE_SECONDS = 60;

    private final String name;

    @Nullable
    UnaryOperator<Runnable> taskDecorator;

    private @Nullable Consumer<? super Throwable> failureListener;

    private @Nullable BiConsumer<Object, ? super Throwable> taskFailureListener;
    private final Set<String> given = new HashSet<>();
    private @Nullable ThreadFactory threadFactory;
    private boolean daemon;
    private boolean timing = true;
    private boolean jmx;
    private long stuckAfterNanos = MonitorSettings.NONE.stuckAfterNanos();
    private @Nullable Consumer<? super StuckTask> stuckTaskListener;

    PoolBuilder(String name) {
        this.name = Arguments.notBlank(name, "name");
    }

    /**
     * Says whether the pool's threads are daemons, which let the JVM exit with tasks unfinished. By default they are
     * not. Clashes with {@link #threadFactory}.
     *
     * @param daemon whether they are
     * @return this builder
     */
    public B daemon(boolean daemon) {
        B self = give("daemon", "threadFactory", "virtualThreads");
        this.daemon = daemon;
        return self;
    }

    /**
     * Makes the threads with your own factory, which then decides their names and what they inherit.
     * Clashes with {@link #daemon}.
     *
     * @param threadFactory the factory
     * @return this builder
     */
    public B threadFactory(ThreadFactory threadFactory) {
        Arguments.notNull(threadFactory, "threadFactory");
        B self = give("threadFactory", "daemon", "virtualThreads");
        this.threadFactory = threadFactory;
        return self;
    }

    /**
     * Wraps each task, to carry context from the submitting thread to the worker. The decorator is called on the
     * submitting thread, once for each task however it is submitted. A periodic task is decorated once for all its
     * runs.
     *
     * @param taskDecorator returns a task that runs the given one, on the thread that it is itself run on
     * @return this builder
     */
    public B taskDecorator(UnaryOperator<Runnable> taskDecorator) {
        Arguments.notNull(taskDecorator, "taskDecorator");
        B self = give("taskDecorator");
        this.taskDecorator = taskDecorator;
        return self;
    }

    /**
     * Gets each failure that no caller sees. What a periodic task or a task given to {@code execute} throws comes at
     * once, on the worker, in place of going to its uncaught-exception handler. The failure of a future that nobody
     * read comes when that future is collected, in place of being logged. It comes on a daemon thread of this pool's,
     * so a listener that blocks there holds up only this pool's later reports.
     *
     * <p>Unread failures get a limited share of the heap. Those beyond it are counted in a line of the log, as are all
     * that are unread when the pool terminates; the listener still gets the latter if their futures are collected
     * within a minute. Where keeping the throwable itself could keep its future or too much memory, the listener may
     * get a copy, which prints the same class name, message, stack trace and causes.
     *
     * @param listener the listener
     * @return this builder
     */
    public B onFailure(Consumer<? super Throwable> listener) {
        Arguments.notNull(listener, "onFailure's listener");
        B self = give("onFailure", "onTaskFailure");
        failureListener = listener;
        return self;
    }

    /**
     * Gets each task that fails or times out, as it was submitted, so that it can be stored or tried again. The
     * call comes promptly, whether or not a caller reads the task's future, and the failure then counts as read. It comes
     * on the worker, or for a timeout on another thread. Clashes with {@link #onFailure}.
     *
     * @param listener takes the {@code Runnable} or {@code Callable}, and its failure
     * @return this builder
     */
    public B onTaskFailure(BiConsumer<Object, ? super Throwable> listener) {
        Arguments.notNull(listener, "onTaskFailure's listener");
        B self = give("onTaskFailure", "onFailure");
        taskFailureListener = listener;
        return self;
    }

    /**
     * Says whether {@link PoolStats} has the distributions of waits and run times. By default it does.
     *
     * @param timing whether to time tasks
     * @return this builder
     */
    public B timing(boolean timing) {
        B self = give("timing");
        this.timing = timing;
        return self;
    }

    /**
     * Reports each task that runs for longer than the threshold, once, while it is still running. The listener runs on
     * a daemon thread that exists only while the pool has work. If it blocks, only later reports are held up.
     *
     * @param threshold positive; {@link HeddlePool#diagnose()} uses it too
     * @param listener the listener
     * @return this builder
     */
    public B onStuckTask(Duration threshold, Consumer<? super StuckTask> listener) {
        long nanos = Arguments.positive(threshold, "onStuckTask's threshold");
        Arguments.notNull(listener, "onStuckTask's listener");
        B self = give("onStuckTask");
        stuckAfterNanos = nanos;
        stuckTaskListener = listener;
        return self;
    }

    /**
     * Registers a {@link PoolMXBean} with the platform's server until the pool terminates, as {@code
     * io.heddle:type=Pool,name=NAME}. The name is quoted if it has to be. If another pool has it, {@code ,instance=2}
     * and so on is added. This needs the {@code java.management} module.
     *
     * @return this builder
     */
    public B jmx() {
        B self = give("jmx");
        jmx = true;
        return self;
    }

    final BuilderSettings settings() {
        return new BuilderSettings(
                new HelperThreads(name),
                taskDecorator,
                new FailureHandler(failureListener, taskFailureListener),
                new MonitorSettings(timing, jmx, stuckAfterNanos, stuckTaskListener),
                isGiven("virtualThreads"));
    }

    final boolean usesJmx() {
        return jmx;
    }

    abstract B self();

    final boolean isGiven(String option) {
        return given.contains(option);
    }

    /** Records that an option is given, unless it was before or one that clashes with it was. */
    final B give(String option, String... clashing) {
        if (given.contains(option)) {
            throw new IllegalStateException(option + " is already set");
        }
        for (String other : clashing) {
            if (given.contains(other)) {
                throw new IllegalStateException(option + " cannot be combined with " + other);
            }
        }
        given.add(option);
        return self();
    }

    final ThreadFactory newThreadFactory() {
        if (isGiven("virtualThreads")) {
            return new VirtualThreadFactory(name);
        }
        return threadFactory != null ? threadFactory : new NamedThreadFactory(name, daemon);
    }
}
