package io.heddle.spring;

import io.heddle.HeddlePool;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.PriorityOrdered;

/**
 * Publishes the meters of each pool that is a bean, or that a Heddle executor or scheduler bean makes, under the bean's name. A lazy bean
 * stays lazy, and one that is initialized again shows its new pool.
 *
 * <p>Asking for a registry while beans are being made could close a cycle, so early pools wait until the singletons
 * exist. The fields are guarded by this object's monitor, under which no bean is made.
 */
final class TaskPoolMeters implements BeanPostProcessor, PriorityOrdered, SmartInitializingSingleton {
    private final ConfigurableListableBeanFactory beans;
    private final Map<String, Consumer<MeterPublisher>> early = new LinkedHashMap<>();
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
            executor.onNewPool(pool -> publishTimed(name, pool));
        } else if (bean instanceof HeddleTaskScheduler scheduler && hasOwnName(name)) {
            scheduler.onNewPool(pool -> publishTimed(name, pool));
        } else if (bean instanceof HeddlePool pool && pool instanceof ThreadPoolExecutor && hasOwnName(name)) {
            publish(name, ready -> ready.publish(name, pool));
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
            early.values().forEach(publication -> publication.accept(ready));
            early.clear();
        }
    }

    /** Spring's classes have no setting for timing, whereas a pool that is a bean has been given the one that it should have. */
    private void publishTimed(String name, HeddlePool pool) {
        publish(name, ready -> ready.publishTimed(name, pool));
    }

    private synchronized void publish(String name, Consumer<MeterPublisher> publication) {
        if (publisher == null) {
            early.put(name, publication);
        } else {
            publication.accept(publisher);
        }
    }
}
