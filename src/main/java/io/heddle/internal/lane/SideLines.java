package io.heddle.internal.lane;

import io.heddle.internal.engine.BlockedSubmitters;
import org.jspecify.annotations.Nullable;

/** Where submitters wait for room when their tasks were refused and others' need not be. Each tenant has one more. */
final class SideLines {
    /** For tasks that would wait for their keys. */
    final BlockedSubmitters behindKeys = new BlockedSubmitters();

    /** For tasks that would wait too long. */
    final BlockedSubmitters tooLate = new BlockedSubmitters();

    /** Call this when a task may have made room. For whatever else does, the first in each line retries by itself. */
    void signal(@Nullable Tenant<?> tenant) {
        behindKeys.signal();
        tooLate.signal();
        if (tenant != null) {
            tenant.blockedSubmitters.signal();
        }
    }
}
