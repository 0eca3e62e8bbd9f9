package io.heddle.micrometer;

import io.heddle.HeddlePools;
import io.heddle.PoolStats;
import io.heddle.micrometer.internal.AllPoolMeters;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Publishes the statistics and findings of {@linkplain HeddlePools#all every pool} to Micrometer, as pools come and go.
 *
 * <pre>{@code
 * new HeddlePoolsMetrics().bindTo(registry);
 * }</pre>
 *
 * <p>The meters are those of {@link HeddleMetrics}, with {@code heddle.} before every name, and the gauge {@code
 * heddle.executor.findings}. That has the tag {@code kind}, and counts the pools that have such a finding. Reading it
 * diagnoses the pools, at most once a second, which takes about 200 ms if tasks are waiting.
 *
 * <p>The tag {@code name} is the {@linkplain PoolStats#name pool's name}. Pools of one name share their meters: times are
 * the longest of any of them, and other figures are sums. Beyond 100 names, pools share the name {@code (others)}.
 *
 * <p>A daemon thread looks for new and terminated pools once a second, until this is closed. So a pool that lives for less
 * may be missed. The meters keep no pool alive.
 */
@SuppressWarnings("exports") // Whoever uses this class reads Micrometer's module already.
public final class HeddlePoolsMetrics implements MeterBinder, AutoCloseable {
    private final Tags tags;
    private final List<AllPoolMeters> bound = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService updates =
            Executors.newSingleThreadScheduledExecutor(HeddlePoolsMetrics::newThread);

    /** Makes a binder whose meters have no further tags. */
    public HeddlePoolsMetrics() {
        this(Tags.empty());
    }

    /**
     * Makes a binder whose meters have further tags.
     *
     * @param tags the further tags
     */
    public HeddlePoolsMetrics(Iterable<Tag> tags) {
        this.tags = Tags.of(Objects.requireNonNull(tags, "tags must not be null"));
    }

    private static Thread newThread(Runnable updating) {
        var thread = new Thread(null, updating, "heddle-meters", 0, false);
        thread.setDaemon(true);
        return thread;
    }

    /**
     * Registers the meters of the pools that exist, and keeps them up to date. A binder can be bound to any number of registries.
     *
     * @param registry the registry
     * @throws IllegalStateException if this binder is closed
     */
    @Override
    public void bindTo(MeterRegistry registry) {
        var meters = new AllPoolMeters(Objects.requireNonNull(registry, "registry must not be null"), tags);
        if (updates.isShutdown()) {
            throw new IllegalStateException("This HeddlePoolsMetrics is closed");
        }
        bound.add(meters);
        meters.update();
        Future<?> unused = updates.scheduleWithFixedDelay(() -> updateOrWarn(meters), 1, 1, TimeUnit.SECONDS);
    }

    /** An exception would end the series in silence. */
    private static void updateOrWarn(AllPoolMeters meters) {
        try {
            meters.update();
        } catch (RuntimeException failure) {
            System.getLogger(HeddlePoolsMetrics.class.getName())
                    .log(System.Logger.Level.WARNING, "Could not update the meters of Heddle's pools", failure);
        }
    }

    /** Removes the meters, and ends the thread. */
    @Override
    public void close() {
        updates.shutdown();
        bound.forEach(AllPoolMeters::close);
    }
}
