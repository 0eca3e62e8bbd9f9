package io.heddle.internal.measure;

/**
 * One reading of a tenant's figures. As longs, the times would overflow within two weeks if ten thousand tasks were always
 * running, or waiting.
 *
 * @param number tells this tenant from an earlier one of the same name, which the pool has forgotten
 */
public record TenantFigures(
        long number,
        String name,
        int queued,
        int running,
        long completed,
        long rejected,
        double workerNanos,
        double waitNanos) {
    TenantFigures minus(TenantFigures earlier) {
        return new TenantFigures(
                number,
                name,
                queued,
                running,
                completed - earlier.completed,
                rejected - earlier.rejected,
                workerNanos - earlier.workerNanos,
                waitNanos - earlier.waitNanos);
    }
}
