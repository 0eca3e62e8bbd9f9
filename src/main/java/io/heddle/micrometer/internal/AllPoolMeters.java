package io.heddle.micrometer.internal;

import io.heddle.HeddlePool;
import io.heddle.HeddlePools;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.search.Search;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Keeps one registry's meters in step with the pools that exist. Pools of one name share their meters, and so do all whose
 * names come after the first {@link #MOST_NAMES}. Its monitor guards it.
 */
public final class AllPoolMeters {
    private static final int MOST_NAMES = 100;
    private static final String OTHER_NAMES = "(others)";

    private record Series(PoolGroup pools, List<Meter> meters) {}

    private record Member(BoundPool bound, String name) {}

    private final MeterRegistry registry;
    private final Tags tags;
    private final LatestFindings findings = new LatestFindings();
    private final Map<String, Series> byName = new HashMap<>();
    private final List<Member> members = new ArrayList<>();
    private boolean isClosed;

    /**
     * Makes one that has no meters yet.
     *
     * @param registry the registry
     * @param tags the tags beside the name
     */
    public AllPoolMeters(MeterRegistry registry, Tags tags) {
        this.registry = registry;
        this.tags = tags;
    }

    /** Adds the pools that have come, and removes those that have gone. */
    public synchronized void update() {
        show(isClosed || registry.isClosed() ? List.of() : HeddlePools.all());
    }

    /** Removes every meter, for good. */
    public synchronized void close() {
        isClosed = true;
        update();
    }

    private void show(List<HeddlePool> pools) {
        Set<HeddlePool> newcomers = Collections.newSetFromMap(new IdentityHashMap<>());
        newcomers.addAll(pools);
        Map<Boolean, List<Member>> stays = members.stream()
                .collect(Collectors.partitioningBy(
                        member -> newcomers.remove(member.bound().pool())));
        members.clear();
        members.addAll(stays.getOrDefault(true, List.of()));
        // Those that come are added first, so that a pool which replaces another carries its counts on.
        try {
            pools.stream().filter(newcomers::contains).forEach(this::add);
        } finally {
            stays.getOrDefault(false, List.of()).forEach(this::remove);
        }
    }

    private void add(HeddlePool pool) {
        String own = pool.stats().name().orElseThrow();
        String name = byName.size() < MOST_NAMES || byName.containsKey(own) ? own : OTHER_NAMES;
        var bound = new BoundPool(pool, registry.config().clock());
        findings.add(bound);
        byName.computeIfAbsent(name, this::register).pools().add(bound);
        members.add(new Member(bound, name));
    }

    /** Meters that the name has already are another binder's, and are left to it. */
    private Series register(String name) {
        Set<Meter> earlier = Set.copyOf(Search.in(registry).tag("name", name).meters());
        var pools = new PoolGroup();
        var group = new MeterGroup(registry, pools, tags.and("name", name));
        group.registerStandard(MeterGroup.OWN_PREFIX);
        group.registerAdditional();
        group.registerFindings(findings);
        return new Series(
                pools,
                group.meters().stream()
                        .filter(meter -> !earlier.contains(meter))
                        .toList());
    }

    private void remove(Member member) {
        Series series = Objects.requireNonNull(byName.get(member.name()));
        if (series.pools().remove(member.bound())) {
            series.meters().forEach(registry::remove);
            byName.remove(member.name());
        }
    }
}
