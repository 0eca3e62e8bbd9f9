package io.heddle.spring;

import io.heddle.HeddlePool;
import io.heddle.micrometer.HeddleMetrics;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;

/** Publishes pools' meters to the application's registry, if it has one. Its methods need Micrometer. */
final class PoolMeters {
    /** A constant, which callers can read without loading this class. */
    static final String REGISTRY_CLASS = "io.micrometer.core.instrument.MeterRegistry";

    private PoolMeters() {}

    /** Publishes each Heddle executor and scheduler bean under its name, as the actuator does. */
    static void publishTaskPools(ListableBeanFactory beans) {
        if (registryOf(beans) == null) {
            return; // Looking further would create lazy beans for nothing.
        }
        beans.getBeansOfType(HeddleTaskExecutor.class, false, false)
                .forEach((name, executor) -> publish(beans, name, executor.getThreadPoolExecutor()));
        beans.getBeansOfType(HeddleTaskScheduler.class, false, false)
                .forEach((name, scheduler) -> publish(beans, name, scheduler.getScheduledThreadPoolExecutor()));
    }

    /** Replaces any meters of the same identity: the actuator's, or those of the pool before a restart. */
    static void publish(BeanFactory beans, String name, HeddlePool pool) {
        MeterRegistry registry = registryOf(beans);
        if (registry == null) {
            return;
        }
        pool.setTiming(true);
        var metrics = new HeddleMetrics(pool, name);
        // A rehearsal tells the meters' identities as they are before the application's filters rename or tag them.
        var rehearsal = new SimpleMeterRegistry();
        metrics.bindTo(rehearsal);
        for (Meter meter : rehearsal.getMeters()) {
            registry.removeByPreFilterId(meter.getId());
        }
        metrics.bindTo(registry);
    }

    private static @Nullable MeterRegistry registryOf(BeanFactory beans) {
        return beans.getBeanProvider(MeterRegistry.class).getIfUnique();
    }
}
