package io.heddle.internal.lane;

import io.heddle.Share;
import io.heddle.internal.engine.Verdict;
import io.heddle.internal.fairness.FairQueue;
import io.heddle.internal.measure.TenantFigures;
import io.heddle.internal.util.Chain;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A pool's tenants, and their shares of its queue. It keeps those that have tasks, those that the builder has named, and a
 * limited number of others. The lanes' lock guards it, except for {@link #find} and {@link #stats}.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // Only the lock's holder writes.
final class Tenants<T> {
    static final int MOST_IDLE = 256;
    static final int MOST_LISTED = 512;

    /**
     * A tenant may have this many times as many tasks waiting as it leaves room for. So one alone can fill six sevenths
     * of the queue, the next six sevenths of the rest, and so on. Under a steady overload their parts even out.
     */
    private static final int QUEUED_PER_FREE_PLACE = 6;

    /** Stands for the tasks that have no tenant. They may fill the whole queue, as in a pool without lanes. */
    final Tenant<T> nobody = new Tenant<>(0, "", Share.ofWeight(1));

    private final LaneSettings settings;
    private final FairQueue<T> order;
    private final Map<String, Tenant<T>> byName = new ConcurrentHashMap<>();
    private final Chain<Tenant<T>> idle = new Chain<>();

    private long made;

    // Of the tenants that have tasks waiting.
    private int waitingTenants;
    private long waitingWeight;

    Tenants(LaneSettings settings, FairQueue<T> order) {
        this.settings = settings;
        this.order = order;
    }

    /** The tenant may be forgotten again at the next call, unless it has got a task by then. */
    Tenant<T> get(@Nullable String name) {
        Tenant<T> tenant = find(name);
        if (tenant == null) {
            while (idle.size() >= MOST_IDLE) {
                forgetOne();
            }
            Objects.requireNonNull(name);
            tenant = new Tenant<>(++made, name, settings.shareOf(name));
            byName.put(name, tenant);
            count(tenant, 0, 0);
        }
        return tenant;
    }

    boolean hasAny() {
        return made > 0;
    }

    @Nullable
    Tenant<T> find(@Nullable String name) {
        return name == null ? nobody : byName.get(name);
    }

    /** Of the two that have been idle the longest, the one that has used more stays. So passers-by do not push out regulars. */
    private void forgetOne() {
        Tenant<T> oldest = Objects.requireNonNull(idle.first());
        Tenant<T> second = Objects.requireNonNull(oldest.next());
        Tenant<T> forgotten = oldest.workerNanos <= second.workerNanos ? oldest : second;
        idle.remove(oldest);
        idle.remove(second);
        idle.addLast(forgotten == oldest ? second : oldest);
        order.forget(forgotten.member);
        byName.remove(forgotten.name);
    }

    /** It needs no memory. */
    void count(Tenant<T> tenant, int moreQueued, int moreRunning) {
        if (tenant == nobody) {
            return;
        }
        int change = Integer.signum(tenant.queued + moreQueued) - Integer.signum(tenant.queued);
        waitingTenants += change;
        waitingWeight += (long) change * tenant.share.weight();
        tenant.queued += moreQueued;
        tenant.running += moreRunning;
        if (idle.contains(tenant)) {
            idle.remove(tenant);
        }
        if (tenant.queued + tenant.running == 0 && !settings.shares().containsKey(tenant.name)) {
            idle.addLast(tenant);
            if (idle.size() > MOST_IDLE) {
                forgetOneIfMemoryAllows();
            }
        }
    }

    private void forgetOneIfMemoryAllows() {
        try {
            forgetOne();
        } catch (OutOfMemoryError heapIsFull) {
            // The map's count needed memory. The tenant is gone from it all the same.
        }
    }

    /** Judges a task that would have to wait, in a queue that has room for {@code free} more and holds {@code waiting}. */
    Verdict judge(Tenant<T> tenant, long waiting, long free) {
        // Some of the tenant's queued tasks may only be on their way to a free worker.
        long queued = Math.min(tenant.queued, waiting);
        if (queued >= tenant.share.maxQueued()) {
            return Verdict.TENANT_FULL;
        }
        if (queued == 0) {
            return Verdict.ADMITTED;
        }
        double advantage = Math.max((double) tenant.share.weight() * waitingTenants / waitingWeight, 1);
        return queued < QUEUED_PER_FREE_PLACE * advantage * (free - 1) ? Verdict.ADMITTED : Verdict.OVER_SHARE;
    }

    /** The busiest come first. */
    List<TenantFigures> stats() {
        return byName.values().stream()
                .map(Tenant::stats)
                .sorted(Comparator.<TenantFigures>comparingLong(tenant -> (long) tenant.queued() + tenant.running())
                        .thenComparingDouble(TenantFigures::workerNanos)
                        .reversed())
                .limit(MOST_LISTED)
                .toList();
    }
}
