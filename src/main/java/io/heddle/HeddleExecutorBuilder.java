package io.heddle;

import io.heddle.internal.engine.ExplainingPolicy;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.lane.LaneSettings;
import io.heddle.internal.lane.LaneSwitch;
import io.heddle.internal.lane.LaneView;
import io.heddle.internal.lane.LaneWorkQueue;
import io.heddle.internal.pool.BuilderProfile;
import io.heddle.internal.pool.GrowFirstProfile;
import io.heddle.internal.pool.LanesProfile;
import io.heddle.internal.pool.Profile;
import io.heddle.internal.pool.StealingProfile;
import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.stealing.StealingQueue;
import io.heddle.internal.stealing.StealingWorkQueue;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.Text;
import io.heddle.internal.util.VirtualThreadFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link HeddleExecutor} that is named and bounded, grows before it queues, and is never silent. Get one from
 * {@link HeddleExecutor#builder}.
 */
public final class HeddleExecutorBuilder extends PoolBuilder<HeddleExecutorBuilder> {
    private static final int DEFAULT_CAPACITY = 10_000;
    private static final long DEFAULT_STRICT_PRIORITY_NANOS = 2_000_000_000;

    private final int processors;
    private Limits limits;
    private int capacity = DEFAULT_CAPACITY;
    private long maxQueueWaitNanos = Parker.FOREVER;
    private long deadlineNanos = Parker.FOREVER;
    private boolean sizesItself;
    private final Map<String, Share> shares = new HashMap<>();
    private Share otherShare = Share.ofWeight(1);
    private long strictPriorityNanos = DEFAULT_STRICT_PRIORITY_NANOS;
    private RejectedExecutionHandler handler = new ExplainingPolicy();
    private @Nullable BlockingQueue<Runnable> queue;
    private boolean queueIsTaken;
    private boolean hasCoreSize;
    private boolean hasKeepAlive;

    HeddleExecutorBuilder(String name, int processors) {
        super(name);
        this.processors = processors;
        limits = Limits.of(processors, processors, DEFAULT_KEEP_ALIVE_SECONDS, TimeUnit.SECONDS);
    }

    @Override
    HeddleExecutorBuilder self() {
        return this;
    }

    /**
     * Gives the pool up to this many threads, which start as they are needed and then stay, unless there is a {@link
     * #keepAlive}. The default is the number
     * of processors. {@link PoolSizes} can work out a number.
     *
     * @param threads at least 1
     * @return this builder
     */
    public HeddleExecutorBuilder threads(int threads) {
        Arguments.atLeast(1, threads, "threads");
        threads(threads, threads);
        hasCoreSize = false;
        return this;
    }

    /**
     * Lets the pool grow to {@code max} threads before any task waits, and shrink to {@code core} when they are idle.
     * Clashes with {@link #queue} unless the two are equal.
     *
     * @param core at least 0
     * @param max at least 1, and at least {@code core}
     * @return this builder
     */
    public HeddleExecutorBuilder threads(int core, int max) {
        Arguments.sizes(core, max, "threads");
        requireFixedSizeFor(queue, core, max);
        give("threads", "selfSizing");
        limits = limits.withSizes(core, max);
        hasCoreSize = true;
        return this;
    }

    /**
     * Lets the pool find its own size, from 1 thread up to {@code max}. See {@link #selfSizing(int, int)}.
     *
     * @param max at least 1
     * @return this builder
     */
    public HeddleExecutorBuilder selfSizing(int max) {
        return selfSizing(1, max);
    }

    /**
     * Lets the pool find its own size: the fewest threads that give the most completed work. It measures its throughput,
     * tries other sizes now and then, and follows the load as that changes. While tasks wait and none finishes it grows,
     * so it never deadlocks where a pool of {@code max} threads would not. {@link PoolStats#chosenThreads} shows the size,
     * and {@link HeddlePool#resize} moves the two bounds. Clashes with {@link #threads(int)} and {@link #queue}.
     *
     * @param min how many threads may always run, and stay when they are idle; at least 0
     * @param max at least 1, and at least {@code min}
     * @return this builder
     */
    public HeddleExecutorBuilder selfSizing(int min, int max) {
        Arguments.atLeast(0, min, "selfSizing: min");
        Arguments.atLeast(Math.max(min, 1), max, "selfSizing: max");
        give("selfSizing", "threads", "queue");
        limits = limits.withSizes(min, max);
        hasCoreSize = true;
        sizesItself = true;
        return this;
    }

    /**
     * Runs each task on a fresh virtual thread. {@link #threads(int)} or {@link #selfSizing(int)} is then the limit on how
     * many run at once, and one of them is required. A task that waits in the queue has no thread. Like all virtual
     * threads, these do not keep the JVM from exiting. Clashes with {@link #threadFactory} and {@link #daemon}.
     *
     * @return this builder
     * @throws UnsupportedOperationException before Java 21
     */
    public HeddleExecutorBuilder virtualThreads() {
        VirtualThreadFactory.requireSupport();
        return give("virtualThreads", "threadFactory", "daemon", "workStealing");
    }

    /**
     * Gives up the one order of all tasks, for speed on many processors and where tasks submit tasks. A task that a worker
     * submits joins that worker's own queue, other threads spread over several queues, and idle workers steal. The capacity, the
     * statistics and all else work as in any pool. Such a pool has no {@linkplain Lane lanes}, so this
     * clashes with their options, and with {@link #queue} and {@link #virtualThreads}.
     *
     * @return this builder
     */
    public HeddleExecutorBuilder workStealing() {
        requireNoTenantFor("workStealing");
        return give("workStealing", "queue", "virtualThreads", "otherTenants", "strictPriorityFor");
    }

    private void requireNoTenantFor(String option) {
        if (!shares.isEmpty()) {
            throw new IllegalStateException(option + " cannot be combined with tenant");
        }
    }

    /**
     * Gives each task this long, from its submission, to finish.
     *
     * <ul>
     *   <li>A task that would have to wait for too long goes to the {@link #whenFull} handler.
     *   <li>One whose deadline passes in the queue never runs.
     *   <li>One whose deadline passes while it runs is interrupted. That interrupt reaches no other task.
     * </ul>
     *
     * <p>In the last two cases, the task's future or {@code CompletableFuture} stage fails at the deadline, with a
     * {@link java.util.concurrent.TimeoutException} as its cause. For a task given to {@code execute}, that exception goes
     * to {@link #onFailure}. Clashes with {@link #queue}, and with the JDK's caller-runs and discard-oldest handlers.
     *
     * @param deadline positive
     * @return this builder
     */
    public HeddleExecutorBuilder deadline(Duration deadline) {
        long nanos = Arguments.positive(deadline, "deadline");
        requireNoClashWithDeadline(handler);
        give("deadline", "queue");
        deadlineNanos = nanos;
        return this;
    }

    private static void requireNoClashWithDeadline(RejectedExecutionHandler handler) {
        if (GrowFirstProfile.clashesWithDeadline(handler)) {
            throw new IllegalStateException(GrowFirstProfile.describeClash(handler));
        }
    }

    /**
     * Says how long a thread may be idle before it ends. With {@link #threads(int, int)} it applies to the threads beyond
     * the core, for which the default is 60 seconds. Otherwise it applies to all of them.
     *
     * @param keepAlive not negative
     * @return this builder
     */
    public HeddleExecutorBuilder keepAlive(Duration keepAlive) {
        long nanos = Arguments.notNegative(keepAlive, "keepAlive");
        give("keepAlive");
        limits = limits.withKeepAlive(nanos, TimeUnit.NANOSECONDS);
        hasKeepAlive = true;
        return this;
    }

    /**
     * Says how many tasks may wait once every thread is busy. The default is 10,000. Clashes with {@link #queue}.
     *
     * @param capacity 0 to accept a task only if a thread can take it, or {@link Integer#MAX_VALUE} for no bound
     * @return this builder
     */
    public HeddleExecutorBuilder queueCapacity(int capacity) {
        Arguments.atLeast(0, capacity, "queueCapacity");
        give("queueCapacity", "queue");
        this.capacity = capacity;
        return this;
    }

    /**
     * Sheds load: a new task goes to the {@link #whenFull} handler if it would wait for longer than this, to judge by how
     * long tasks have lately taken, or if the oldest queued task already has. Tasks that were accepted always run. Clashes
     * with {@link #queue}.
     *
     * @param limit positive
     * @return this builder
     */
    public HeddleExecutorBuilder maxQueueWait(Duration limit) {
        long nanos = Arguments.positive(limit, "maxQueueWait");
        give("maxQueueWait", "queue");
        maxQueueWaitNanos = nanos;
        return this;
    }

    /**
     * Gives one {@linkplain Lane#tenant tenant} its share of the pool. Call it once for each such tenant. Clashes with
     * {@link #queue}.
     *
     * @param name the tenant's name, which must not be blank
     * @param share its weight and limits
     * @return this builder
     */
    public HeddleExecutorBuilder tenant(String name, Share share) {
        Arguments.notBlank(name, "tenant's name");
        Arguments.notNull(share, "tenant's share");
        give("tenant " + Text.quote(name), "queue", "workStealing");
        shares.put(name, share);
        return this;
    }

    /**
     * Says what share each {@linkplain Lane#tenant tenant} gets that {@link #tenant} has not named. The default is a weight
     * of 1 and no limits. Clashes with {@link #queue}.
     *
     * @param share the weight and limits of each such tenant
     * @return this builder
     */
    public HeddleExecutorBuilder otherTenants(Share share) {
        Arguments.notNull(share, "otherTenants' share");
        give("otherTenants", "queue", "workStealing");
        otherShare = share;
        return this;
    }

    /**
     * Says for how long a task must give way to every task of a higher {@linkplain Lane#priority priority}. Tasks that have
     * waited longer get up to a quarter of the starts. The default is 2 seconds. Clashes with {@link #queue}.
     *
     * @param wait positive
     * @return this builder
     */
    public HeddleExecutorBuilder strictPriorityFor(Duration wait) {
        long nanos = Arguments.positive(wait, "strictPriorityFor");
        give("strictPriorityFor", "queue", "workStealing");
        strictPriorityNanos = nanos;
        return this;
    }

    /**
     * Says what happens to a task that the pool refuses. By default the submitter gets a {@link
     * java.util.concurrent.RejectedExecutionException} with the pool's name, the reason and its numbers.
     *
     * @param handler one of {@link Rejections}, one of the JDK's, or your own
     * @return this builder
     */
    public HeddleExecutorBuilder whenFull(RejectedExecutionHandler handler) {
        Arguments.notNull(handler, "whenFull's handler");
        if (deadlineNanos != Parker.FOREVER) {
            requireNoClashWithDeadline(handler);
        }
        give("whenFull");
        this.handler = handler;
        return this;
    }

    /**
     * Uses your own queue, for one pool of a fixed size that has no {@linkplain Lane lanes}. Clashes with the options that
     * need the pool's own, such as {@link #queueCapacity}, {@link #maxQueueWait}, and {@link #threads(int, int)} with a range.
     *
     * @param queue the queue
     * @return this builder
     */
    public HeddleExecutorBuilder queue(BlockingQueue<Runnable> queue) {
        Arguments.notNull(queue, "queue");
        if (!sizesItself) {
            requireFixedSizeFor(queue, limits.core(), limits.maximum());
        }
        requireWrappersFit(queue, taskDecorator);
        requireNoTenantFor("queue");
        give(
                "queue",
                "queueCapacity",
                "maxQueueWait",
                "selfSizing",
                "deadline",
                "otherTenants",
                "strictPriorityFor",
                "workStealing");
        this.queue = queue;
        return this;
    }

    /** {@inheritDoc} Clashes with a {@link #queue} that orders tasks by anything but their own {@code compareTo}. */
    @Override
    public HeddleExecutorBuilder taskDecorator(UnaryOperator<Runnable> taskDecorator) {
        requireWrappersFit(queue, taskDecorator);
        return super.taskDecorator(taskDecorator);
    }

    private Limits limits() {
        if (!hasKeepAlive || hasCoreSize) {
            return limits;
        }
        // The JDK's getters cannot show core threads that time out after no time at all.
        return limits.withKeepAlive(Math.max(limits.keepAliveNanos(), 1), TimeUnit.NANOSECONDS)
                .withCoreTimeOut(true);
    }

    private static void requireFixedSizeFor(@Nullable BlockingQueue<Runnable> queue, int core, int max) {
        if (queue != null && core != max) {
            throw new IllegalStateException("queue cannot be combined with threads(" + core + ", " + max
                    + "): only the pool's own queue lets it grow before tasks wait");
        }
    }

    private static void requireWrappersFit(
            @Nullable BlockingQueue<?> queue, @Nullable UnaryOperator<Runnable> decorator) {
        boolean inspectsTasks = queue instanceof DelayQueue
                || (queue instanceof PriorityBlockingQueue<?> priorities && priorities.comparator() != null);
        if (inspectsTasks && decorator != null) {
            throw new IllegalStateException("taskDecorator cannot be combined with a queue that orders tasks by a"
                    + " comparator or a delay: it would be given the decorated tasks");
        }
    }

    /**
     * Builds the pool. No thread starts until there is a task. Unless there is a {@link #threadFactory}, the threads
     * get the context class loader of the thread that calls this.
     *
     * @return the pool
     * @throws IllegalStateException if an earlier pool from this builder has the {@link #queue}, or {@link #virtualThreads}
     *     has no limit
     */
    public HeddleExecutor build() {
        if (isGiven("virtualThreads") && !isGiven("threads") && !sizesItself) {
            throw new IllegalStateException(
                    "virtualThreads needs a limit on the tasks that run at once: add threads(n) or selfSizing(max)");
        }
        if (queueIsTaken) {
            throw new IllegalStateException("queue already belongs to a pool from this builder");
        }
        queueIsTaken = queue != null;
        HeddleExecutor pool = queue != null
                ? newPool(HeddleExecutor.adapt(queue), new BuilderProfile.OverUsersQueue(settings()))
                : isGiven("workStealing") ? overStealingQueue() : overOwnQueue();
        if (usesJmx()) {
            pool.parts().publish();
        }
        return pool;
    }

    private HeddleExecutor overOwnQueue() {
        var segments = new SegmentQueue<Runnable>(capacity);
        var laneSwitch = new LaneSwitch();
        var view = new HeddleQueue<>(segments, new LaneView(segments, laneSwitch));
        var lanes = new LaneSettings(Map.copyOf(shares), otherShare, strictPriorityNanos);
        return newPool(
                new LaneWorkQueue(view, segments, laneSwitch),
                new LanesProfile(settings(), segments, options(), laneSwitch, lanes));
    }

    private HeddleExecutor overStealingQueue() {
        var tasks = new StealingQueue(capacity);
        return newPool(new StealingWorkQueue(tasks), new StealingProfile(settings(), tasks, options()));
    }

    private GrowFirstProfile.Options options() {
        return new GrowFirstProfile.Options(maxQueueWaitNanos, deadlineNanos, sizesItself ? processors : 0);
    }

    private HeddleExecutor newPool(WorkQueue workQueue, Profile profile) {
        return new HeddleExecutor(limits(), workQueue, newThreadFactory(), handler, profile);
    }
}
