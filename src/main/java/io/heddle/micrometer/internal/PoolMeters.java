package io.heddle.micrometer.internal;

import io.heddle.HeddlePool;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Puts a pool's meters into one registry. A registry ignores a meter whose name and tags it has already, and so would
 * go on showing a pool that has ended. This class remembers which pool each group of meters reads, and replaces them.
 *
 * <p>It keeps neither a registry nor a pool alive. A group's record lasts as long as its meters hold their source.
 * The records of one registry are guarded by the monitor of their {@code PoolMeters}.
 */
public final class PoolMeters {
    private static final Map<MeterRegistry, PoolMeters> BY_REGISTRY = Collections.synchronizedMap(new WeakHashMap<>());

    private final Map<Key, Registration> registrations = new WeakHashMap<>();

    private final LatestFindings findings = new LatestFindings();

    private PoolMeters() {}

    /**
     * Registers Micrometer's standard meters under their usual names, and Heddle's additions under its own. An earlier
     * pool with the same tags keeps them until it is shut down.
     *
     * @param registry the registry
     * @param pool the pool
     * @param tags all the tags, the name included
     */
    public static void bind(MeterRegistry registry, HeddlePool pool, Tags tags) {
        PoolMeters meters = of(registry);
        meters.join(registry, pool, new Key(Kind.STANDARD, tags));
        meters.join(registry, pool, new Key(Kind.ADDITIONAL, tags));
    }

    /**
     * Registers every meter, and the findings, under Heddle's own names, which cannot disturb the application's. They replace those of any
     * earlier pool with the same tags.
     *
     * @param registry the registry
     * @param pool the pool
     * @param tags all the tags, the name included
     */
    public static void bindUnderOwnNames(MeterRegistry registry, HeddlePool pool, Tags tags) {
        PoolMeters meters = of(registry);
        meters.replace(registry, pool, new Key(Kind.STANDARD_AND_FINDINGS_UNDER_OWN_NAMES, tags));
        meters.replace(registry, pool, new Key(Kind.ADDITIONAL, tags));
    }

    private static PoolMeters of(MeterRegistry registry) {
        return BY_REGISTRY.computeIfAbsent(registry, unused -> new PoolMeters());
    }

    private synchronized void join(MeterRegistry registry, HeddlePool pool, Key key) {
        Registration earlier = registrations.get(key);
        Succession source = earlier == null ? null : earlier.source().get();
        if (earlier == null || source == null || !source.current().isLive() || !earlier.isIn(registry)) {
            replace(registry, pool, key);
        } else if (source.current().pool() != pool) {
            source.addSuccessor(new BoundPool(pool, registry.config().clock()));
        }
    }

    private synchronized void replace(MeterRegistry registry, HeddlePool pool, Key key) {
        Registration earlier = registrations.remove(key);
        if (earlier != null) {
            earlier.ids().forEach(registry::remove);
        }
        var bound = new BoundPool(pool, registry.config().clock());
        var source = new Succession(bound, key);
        var group = new MeterGroup(registry, source, key.tags());
        switch (key.kind()) {
            case STANDARD -> group.registerStandard("executor");
            case ADDITIONAL -> group.registerAdditional();
            case STANDARD_AND_FINDINGS_UNDER_OWN_NAMES -> {
                group.registerStandard(MeterGroup.OWN_PREFIX);
                findings.add(bound);
                group.registerFindings(findings);
            }
        }
        List<Meter.Id> ids = group.meters().stream().map(Meter::getId).toList();
        registrations.put(key, new Registration(new WeakReference<>(source), ids));
    }

    private enum Kind {
        STANDARD,
        STANDARD_AND_FINDINGS_UNDER_OWN_NAMES,
        ADDITIONAL
    }

    private record Key(Kind kind, Tags tags) {}

    /** The identities are those that the registry's filters gave the meters. */
    private record Registration(WeakReference<Succession> source, List<Meter.Id> ids) {
        /** The application may have removed the meters itself, to make room for another pool's. */
        boolean isIn(MeterRegistry registry) {
            return registry.getMeters().stream().anyMatch(meter -> ids.contains(meter.getId()));
        }
    }
}
