package io.heddle.exhaustion;

import io.heddle.HeddleExecutor;
import io.heddle.TenantStats;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What must hold of keys and tenants once the shortage is over, beyond what {@link Audit} asks of every pool. */
final class LaneAudit {
    private LaneAudit() {}

    /** A key that is still held, or a tenant's thread that is still counted, shows only when another task needs it. */
    static void checkThatTheLanesGoOn(Trial trial) {
        for (Address address :
                List.of(Address.KEY, Address.OTHER_KEY, Address.KEY_OF_LIMITED_TENANT, Address.URGENT_TENANT)) {
            Job later = trial.add(new Job());
            trial.submit(later, address);
            Patience.await(later.future::isDone, () -> "A later task never ran at " + address);
        }
    }

    static void checkAfterTermination(Trial trial) {
        checkOrderOfKeys(trial.jobs);
        for (TenantStats tenant : ((HeddleExecutor) trial.pool).stats().tenants()) {
            if (tenant.queued() != 0 || tenant.running() != 0) {
                throw new AssertionError("A tenant still has tasks after termination: " + tenant);
            }
        }
    }

    /** The jobs are listed in the order of their submission. */
    private static void checkOrderOfKeys(List<Job> jobs) {
        Map<String, Job> latest = new HashMap<>();
        for (Job job : jobs) {
            if (job.address != null && job.address.key() != null && job.runs.get() > 0) {
                Job before = latest.put(job.address.key(), job);
                if (before != null && before.endTick > job.startTick) {
                    throw new AssertionError("A task started before an earlier one of its key had ended");
                }
            }
        }
    }
}
