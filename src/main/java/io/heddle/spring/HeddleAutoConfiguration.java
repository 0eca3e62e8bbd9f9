package io.heddle.spring;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;

/**
 * With {@code heddle.enabled=true}, makes Spring Boot's {@code applicationTaskExecutor} a {@link HeddleTaskExecutor}
 * and its {@code taskScheduler} a {@link HeddleTaskScheduler}. Boot still decides whether
 * those beans exist, and configures them. One that the application declares, or that uses virtual threads, is left
 * alone.
 */
@AutoConfiguration
@Conditional(EnabledCondition.TaskPools.class)
public final class HeddleAutoConfiguration {
    HeddleAutoConfiguration() {}

    @Bean
    static TaskPoolDefinitions heddleTaskPoolDefinitions() {
        return new TaskPoolDefinitions();
    }

    @Bean
    static TaskPoolReport heddleTaskPoolReport() {
        return new TaskPoolReport();
    }
}
