package io.heddle.spring;

import io.heddle.HeddlePool;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.PriorityOrdered;

/**
 * Publishes the meters of each pool that a Heddle executor or scheduler bean makes, under the bean's name. A lazy bean
 * stays lazy, and one that is initialized again shows its new pool.
 *
 * <p>Asking for a registry while beans are being made could close a cycle, so early pools wait until the singletons
 * exist. The fields are guarded by this object's monitor, under which no bean is made.
 */
final class TaskPoolMeters implements BeanPostProcessor, PriorityOrdered, SmartInitializingSingleton {
    private final ConfigurableListableBeanFactory beans;
    private final Map<String, HeddlePool> early = new LinkedHashMap<>();
    private @Nullable MeterPublisher publisher;

    TaskPoolMeters(ConfigurableListableBeanFactory beans) {
        this.beans = beans;
    }

    /** Another post-processor may need an executor, so this one has to be in place before the others are made. */
    @Override
    public int getOrder() {
        return LOWEST_PRECEDENCE;
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        if (bean instanceof HeddleTaskExecutor executor && hasOwnName(name)) {
            executor.onNewPool(pool -> publish(name, pool));
        } else if (bean instanceof HeddleTaskScheduler scheduler && hasOwnName(name)) {
            scheduler.onNewPool(pool -> publish(name, pool));
        }
        return bean;
    }

    /** The instances of a prototype share a name, and an inner bean has a made-up one. */
    private boolean hasOwnName(String name) {
        return beans.containsBeanDefinition(name)
                && !beans.getMergedBeanDefinition(name).isPrototype();
    }

    @Override
    public void afterSingletonsInstantiated() {
        var ready = new MeterPublisher(beans);
        synchronized (this) {
            publisher = ready;
            early.forEach(ready::publish);
            early.clear();
        }
    }

    private synchronized void publish(String name, HeddlePool pool) {
        if (publisher == null) {
            early.put(name, pool);
        } else {
            publisher.publish(name, pool);
        }
    }
}
