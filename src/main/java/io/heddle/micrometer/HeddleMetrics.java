package io.heddle.micrometer;

import static java.util.Objects.requireNonNull;

import io.heddle.HeddlePool;
import io.heddle.PoolStats;
import io.heddle.micrometer.internal.PoolMeters;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Publishes a pool's statistics to Micrometer, without wrapping the pool or its tasks.
 *
 * <pre>{@code
 * new HeddleMetrics(pool).bindTo(registry);
 * }</pre>
 *
 * <p>The meters that Micrometer's {@code ExecutorServiceMetrics} binds keep their names, units and {@code name} tag.
 * The others begin with {@code heddle.}, so that they never meet a meter of Micrometer's or the application's.
 *
 * <table>
 *   <caption>The meters</caption>
 *   <tr><th>Name<th>Type<th>Meaning
 *   <tr><td>{@code executor.completed}<td>counter<td>Tasks that workers have finished with
 *   <tr><td>{@code executor.active}<td>gauge<td>Threads that are running a task
 *   <tr><td>{@code executor.pool.size}<td>gauge<td>Threads
 *   <tr><td>{@code executor.pool.core}<td>gauge<td>The core size
 *   <tr><td>{@code executor.pool.max}<td>gauge<td>The maximum size
 *   <tr><td>{@code executor.queued}<td>gauge<td>Tasks in the queue
 *   <tr><td>{@code executor.queue.remaining}<td>gauge<td>Room left in the queue
 *   <tr><td>{@code heddle.executor.failed}<td>counter<td>Completed tasks that threw, inside a future or not
 *   <tr><td>{@code heddle.executor.rejected}<td>counter<td>Tasks that went to the rejection handler
 *   <tr><td>{@code heddle.executor.expired}<td>counter<td>Tasks whose deadline passed while they were queued
 *   <tr><td>{@code heddle.executor.overran}<td>counter<td>Tasks whose deadline passed while they were running
 *   <tr><td>{@code heddle.executor.pool.chosen}<td>gauge<td>The {@linkplain PoolStats#chosenThreads chosen size}, or NaN
 *   <tr><td>{@code heddle.executor.oldest.wait}<td>time gauge<td>The {@linkplain PoolStats#oldestWait oldest wait}, or 0
 *   <tr><td>{@code heddle.executor}<td>timer<td>Count and total of {@linkplain PoolStats#runTime run times}
 *   <tr><td>{@code heddle.executor.idle}<td>timer<td>Count and total of {@linkplain PoolStats#queueWait waits}
 *   <tr><td>{@code heddle.executor.percentile}<td>time gauge<td>Recent run times
 *   <tr><td>{@code heddle.executor.idle.percentile}<td>time gauge<td>Recent waits
 * </table>
 *
 * <p>The timers cover only tasks that were timed. Binding does not {@linkplain HeddlePool#setTiming turn timing on},
 * but that can be done at any time. A timer stands still while timing is off, and its total is NaN if tasks have run
 * and none is known to have been timed. Being {@link FunctionTimer}s, they have no maximum and no histogram.
 *
 * <p>The percentiles have the tag {@code phi}, which is 0.5, 0.9, 0.99 or, for the longest, 1. They cover the last
 * minute or two, or the time since the previous reading if that is longer. They are NaN while timing is off, and if no
 * task was timed in that interval.
 *
 * <p>Of several pools with the same name and tags, a registry shows the first that is not shut down, or else the last.
 * The counts start again if the earlier pool was shut down before the later was bound, and otherwise carry on.
 *
 * <p>The meters refer to the pool weakly, and do not need this binder once they are bound.
 */
@SuppressWarnings("exports") // Whoever uses this class reads Micrometer's module already.
public final class HeddleMetrics implements MeterBinder {
    private final HeddlePool pool;
    private final Tags tags;

    /**
     * Makes a binder for a pool under {@linkplain PoolStats#name its own name}.
     *
     * @param pool the pool
     *
     */
    public HeddleMetrics(HeddlePool pool) {
        this(pool, requireNonNull(pool, "pool must not be null").stats().name().orElseThrow());
    }

    /**
     * Makes a binder for a pool under another name.
     *
     * @param pool the pool
     * @param name the value of the tag {@code name}
     * @throws IllegalArgumentException if the name is blank
     */
    public HeddleMetrics(HeddlePool pool, String name) {
        this(pool, name, Tags.empty());
    }

    /**
     * Makes a binder whose meters have further tags.
     *
     * @param pool the pool
     * @param name the value of the tag {@code name}, which replaces any in {@code tags}
     * @param tags the further tags
     * @throws IllegalArgumentException if the name is blank
     */
    public HeddleMetrics(HeddlePool pool, String name, Iterable<Tag> tags) {
        this.pool = requireNonNull(pool, "pool must not be null");
        if (!(pool instanceof ThreadPoolExecutor)) {
            throw new IllegalArgumentException(
                    "pool must be Heddle's own, but is a " + pool.getClass().getName());
        }
        if (requireNonNull(name, "name must not be null").isBlank()) {
            throw new IllegalArgumentException("name must not be blank, but is \"" + name + "\"");
        }
        this.tags = Tags.of(requireNonNull(tags, "tags must not be null")).and("name", name);
    }

    /**
     * Registers the meters. A binder can be bound to any number of registries.
     *
     * @param registry the registry
     */
    @Override
    public void bindTo(MeterRegistry registry) {
        PoolMeters.bind(requireNonNull(registry, "registry must not be null"), pool, tags);
    }
}
