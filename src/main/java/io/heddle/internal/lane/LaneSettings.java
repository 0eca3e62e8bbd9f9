package io.heddle.internal.lane;

import io.heddle.Share;
import java.util.Map;

/**
 * The builder's options for lanes.
 *
 * @param shares the share of each tenant that the builder has named
 * @param strictPriorityNanos how long a task must have waited before it may overtake a higher priority
 */
public record LaneSettings(Map<String, Share> shares, Share otherShare, long strictPriorityNanos) {
    Share shareOf(String tenant) {
        return shares.getOrDefault(tenant, otherShare);
    }
}
