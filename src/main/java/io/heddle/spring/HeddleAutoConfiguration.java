package io.heddle.spring;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;

/**
 * With {@code heddle.enabled=true}, makes Spring Boot's {@code applicationTaskExecutor} a {@link HeddleTaskExecutor}
 * and its {@code taskScheduler} a {@link HeddleTaskScheduler}, and publishes their meters. Boot still decides whether
 * those beans exist, and configures them. One that the application declares, or that uses virtual threads, is left
 * alone.
 */
@AutoConfiguration
@ConditionalOnBooleanProperty("heddle.enabled")
public final class HeddleAutoConfiguration {
    HeddleAutoConfiguration() {}

    @Bean
    static TaskPoolDefinitions heddleTaskPoolDefinitions() {
        return new TaskPoolDefinitions();
    }

    /** Runs once the singletons exist, and so after the actuator has registered the meters that these replace. */
    @Bean
    @ConditionalOnClass(name = PoolMeters.REGISTRY_CLASS)
    static SmartInitializingSingleton heddleTaskPoolMeters(ListableBeanFactory beans) {
        return () -> PoolMeters.publishTaskPools(beans);
    }
}
