package io.heddle.soak;

import io.heddle.HeddleExecutorBuilder;
import io.heddle.Share;
import java.time.Duration;
import java.util.Set;

/**
 * How one lifetime uses lanes. The submissions that are meant for them are numbered from 0, so that lanes and sorting can begin in mid-load.
 *
 * @param keys how many different keys there are
 * @param firstInLane the first submission that may go through a lane, and so call {@code lane()}
 * @param firstSorted the first submission that may have a tenant, a priority or a deadline
 */
record LanePlan(Set<Option> options, int keys, int firstInLane, int firstSorted) {
    static final LanePlan NONE = new LanePlan(Set.of(), 0, 0, 0);

    enum Option {
        KEYS,
        TENANTS,
        PRIORITIES,
        /** Priorities are strict for so short a time that tasks become overdue. */
        OVERDUE_TASKS,
        /** Tenants have a {@code maxQueued}. */
        QUEUE_LIMITS,
        DEADLINES
    }

    boolean isUsed() {
        return !options.isEmpty();
    }

    boolean has(Option option) {
        return options.contains(option);
    }

    void configure(HeddleExecutorBuilder builder) {
        if (has(Option.TENANTS)) {
            for (Tenant tenant : Tenant.values()) {
                Share share = has(Option.QUEUE_LIMITS) ? tenant.share.withMaxQueued(2) : tenant.share;
                if (tenant == Tenant.UNNAMED) {
                    builder.otherTenants(share);
                } else {
                    builder.tenant(tenant.name(), share);
                }
            }
        }
        if (has(Option.OVERDUE_TASKS)) {
            builder.strictPriorityFor(Duration.ofNanos(20_000));
        }
    }
}
