package io.heddle.internal.lane;

import io.heddle.Share;
import io.heddle.internal.engine.BlockedSubmitters;
import io.heddle.internal.fairness.FairQueue;
import io.heddle.internal.measure.TenantFigures;
import io.heddle.internal.util.Chain;
import java.util.concurrent.atomic.AtomicInteger;

/** One tenant of a pool. The lanes' lock guards its counts, which are volatile so that statistics need not take it. */
final class Tenant<T> extends Chain.Link<Tenant<T>> {
    private final long number;
    final String name;
    final Share share;
    final FairQueue.Member<T> member;

    /** The submitters that were refused for this tenant's sake. */
    final BlockedSubmitters blockedSubmitters = new BlockedSubmitters();

    /** Running tasks whose callers have their results, and may submit again. Kept only under a limit on threads. */
    final AtomicInteger settled = new AtomicInteger();

    volatile int queued;
    volatile int running;
    volatile long completed;
    volatile long rejected;
    volatile double workerNanos;
    volatile double waitNanos;

    Tenant(long number, String name, Share share) {
        this.number = number;
        this.name = name;
        this.share = share;
        member = new FairQueue.Member<>(share.weight(), share.maxThreads());
    }

    boolean hasThreadLimit() {
        return share.maxThreads() != Integer.MAX_VALUE;
    }

    TenantFigures stats() {
        return new TenantFigures(number, name, queued, running, completed, rejected, workerNanos, waitNanos);
    }
}
