package io.heddle.spring;

import io.heddle.HeddleExecutor;
import io.heddle.PoolStats;
import java.util.Map;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.InvalidEndpointRequestException;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.lang.Nullable;

/** {@code /actuator/heddle}. It only reads, unless {@code management.endpoint.heddle.access} is {@code unrestricted}. */
@Endpoint(id = "heddle", defaultAccess = Access.READ_ONLY)
final class HeddleEndpoint {
    private final PoolOverview overview;

    HeddleEndpoint(PoolOverview overview) {
        this.overview = overview;
    }

    @ReadOperation
    public Map<String, Object> pools() {
        return Map.of("pools", overview.describeAll());
    }

    @ReadOperation
    public @Nullable Map<String, Object> pool(@Selector String name) {
        return overview.find(name)
                .map(named -> PoolOverview.describe(named, named.pool().diagnose()))
                .orElse(null);
    }

    /** What is left out stays as it is, except that a pool of a fixed size keeps one. Boot 3 knows only Spring's annotation for that. */
    @WriteOperation
    public Map<String, Object> resize(
            @Selector String name, @Nullable Integer core, @Nullable Integer max, @Nullable Integer queueCapacity) {
        PoolOverview.Named named = overview.find(name).orElseThrow(() -> invalid("There is no pool of that name"));
        if (core == null && max == null && queueCapacity == null) {
            throw invalid("Give core, max or queueCapacity");
        }
        PoolStats before = named.pool().stats();
        boolean isFixed = before.coreThreads() == before.maxThreads()
                && before.chosenThreads().isEmpty();
        int newMax = max != null
                ? max
                : core == null ? before.maxThreads() : Math.max(core, isFixed ? 1 : before.maxThreads());
        int newCore = core != null ? core : isFixed ? newMax : Math.min(before.coreThreads(), newMax);
        try {
            if (queueCapacity == null) {
                named.pool().resize(newCore, newMax);
            } else if (named.pool() instanceof HeddleExecutor plain) {
                plain.resize(newCore, newMax, queueCapacity);
            } else {
                throw invalid("A scheduler has no queueCapacity");
            }
        } catch (IllegalArgumentException | UnsupportedOperationException refused) {
            throw invalid(String.valueOf(refused.getMessage()));
        }
        return PoolOverview.describe(named, named.pool().diagnose());
    }

    private static InvalidEndpointRequestException invalid(String reason) {
        return new InvalidEndpointRequestException(reason, reason);
    }
}
