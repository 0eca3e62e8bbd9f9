package io.heddle.soak;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Sees from inside the tasks that those of a key run one at a time and in order, and that tenants keep to their threads. */
final class LaneWatch {
    private final Faults faults;
    private final boolean handlerTakesTasks;
    private final KeyHistory[] keys;
    private final Map<Tenant, AtomicInteger> running = new EnumMap<>(Tenant.class);

    /**
     * Makes a watch for one pool.
     *
     * @param handlerTakesTasks whether the rejection handler may run or queue a task itself, and so outside its tenant's
     *     share. It is never given one that has a key.
     */
    LaneWatch(Faults faults, int keyCount, boolean handlerTakesTasks) {
        this.faults = faults;
        this.handlerTakesTasks = handlerTakesTasks;
        keys = new KeyHistory[keyCount];
        for (int index = 0; index < keyCount; index++) {
            keys[index] = new KeyHistory();
        }
        for (Tenant tenant : Tenant.values()) {
            running.put(tenant, new AtomicInteger());
        }
    }

    /** Returns the body with its checks. The current thread counts as its submitter. */
    Runnable around(LaneRoute route, Runnable body) {
        Runnable ordered = route.key() == null ? body : inOrder(route, Thread.currentThread(), body);
        boolean isInShare = route.tenant() != null && (route.key() != null || !handlerTakesTasks);
        if (!isInShare) {
            return ordered;
        }
        int limit = route.tenant().share.maxThreads();
        return () -> runWithin(limit, running.get(route.tenant()), ordered, "A tenant exceeded its maxThreads", route);
    }

    private Runnable inOrder(LaneRoute route, Thread submitter, Runnable body) {
        KeyHistory key = keys[route.key().index()];
        Runnable checked = () -> {
            Integer latest = key.latestBySubmitter.put(submitter, route.number());
            if (latest != null && latest > route.number()) {
                faults.add("A task of a key ran after its submitter's later task " + latest + ": " + route);
            }
            body.run();
        };
        return () -> runWithin(1, key.running, checked, "Two tasks of a key overlapped", route);
    }

    private void runWithin(int limit, AtomicInteger count, Runnable body, String complaint, LaneRoute route) {
        try {
            if (count.incrementAndGet() > limit) {
                faults.add(complaint + ": " + route);
            }
            body.run();
        } finally {
            count.decrementAndGet();
        }
    }

    private static final class KeyHistory {
        final AtomicInteger running = new AtomicInteger();

        /** Needs no lock, as long as the tasks do not overlap. */
        final Map<Thread, Integer> latestBySubmitter = new HashMap<>();
    }
}
