package io.heddle.spring;

import io.heddle.HeddlePool;
import io.heddle.micrometer.HeddlePoolsMetrics;
import io.heddle.micrometer.internal.PoolMeters;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;

/**
 * Publishes pools' meters to the application's registries. The application has not asked for them, so they all have
 * Heddle's own names, and none of the application's or the actuator's is touched. Its methods need Micrometer.
 */
final class MeterPublisher {
    /** A constant, which callers can read without loading this class. */
    static final String REGISTRY_CLASS = "io.micrometer.core.instrument.MeterRegistry";

    private final List<MeterRegistry> registries;

    /** Whether the application has a binder for all pools, beside which these meters would count each twice. */
    private final boolean isLeftToBinder;

    MeterPublisher(BeanFactory beans) {
        ObjectProvider<MeterRegistry> candidates = beans.getBeanProvider(MeterRegistry.class);
        // Where Boot manages several registries, the primary one is a composite of them all.
        MeterRegistry primary = candidates.getIfUnique();
        registries = primary == null ? candidates.stream().toList() : List.of(primary);
        isLeftToBinder = beans.getBeanProvider(HeddlePoolsMetrics.class).stream()
                .findAny()
                .isPresent();
    }

    /** Also turns timing on, if there is a registry to show it. */
    void publishTimed(String name, HeddlePool pool) {
        if (!registries.isEmpty()) {
            pool.setTiming(true);
        }
        publish(name, pool);
    }

    void publish(String name, HeddlePool pool) {
        if (isLeftToBinder) {
            return;
        }
        for (MeterRegistry registry : registries) {
            PoolMeters.bindUnderOwnNames(registry, pool, Tags.of("name", name));
        }
    }
}
