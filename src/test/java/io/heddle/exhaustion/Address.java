package io.heddle.exhaustion;

import io.heddle.HeddleExecutor;
import io.heddle.Lane;
import java.util.concurrent.ExecutorService;

/**
 * The lanes that the scenarios use.
 *
 * @param key null for none
 * @param tenant null for none, in which case there is no priority either
 */
record Address(String key, String tenant, int priority) {
    static final String LIMITED_TENANT = "limited";

    static final Address KEY = new Address("key", null, 0);
    static final Address OTHER_KEY = new Address("other key", null, 0);
    static final Address KEY_OF_LIMITED_TENANT = new Address("key", LIMITED_TENANT, 1);

    /** The builder has not named this tenant, and the priority is too high to have a box ready. */
    static final Address URGENT_TENANT = new Address(null, "urgent", 1_000);

    Lane laneOf(ExecutorService pool) {
        Lane lane = ((HeddleExecutor) pool).lane();
        if (key != null) {
            lane = lane.inOrder(key);
        }
        return tenant == null ? lane : lane.tenant(tenant).priority(priority);
    }
}
