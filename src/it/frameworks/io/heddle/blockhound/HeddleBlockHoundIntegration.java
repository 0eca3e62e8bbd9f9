package io.heddle.blockhound;

import reactor.blockhound.BlockHound;
import reactor.blockhound.integration.BlockHoundIntegration;

/**
 * Tells BlockHound that a worker's wait for tasks, and the pools' own locks, are not blocking calls of the application.
 * A blocking call in a task or a hook is still reported, and so is a wait that the caller asked for.
 *
 * <p>Users copy this from the manual. If the jar offered it as a service, BlockHound on the class path would fail with an
 * {@link IllegalAccessError} whenever Heddle is on the module path.
 */
public final class HeddleBlockHoundIntegration implements BlockHoundIntegration {
    @Override
    public void applyTo(BlockHound.Builder builder) {
        builder.allowBlockingCallsInside("io.heddle.internal.engine.Worker", "run")
                .disallowBlockingCallsInside("io.heddle.internal.engine.TaskRunner", "run")
                .allowBlockingCallsInside("io.heddle.internal.sync.BriefLock", "lock")
                .allowBlockingCallsInside("io.heddle.internal.sync.HeapSafeLock", "lock")
                .allowBlockingCallsInside("io.heddle.internal.queue.HandOffQueue", "claimSoon");
    }
}
