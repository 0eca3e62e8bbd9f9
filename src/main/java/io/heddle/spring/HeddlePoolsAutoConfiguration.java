package io.heddle.spring;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigureOrder;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskSchedulingAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;
import org.springframework.core.env.Environment;
import org.springframework.core.task.TaskDecorator;

/**
 * With {@code heddle.pools.*} or {@code heddle.enabled=true}, makes a bean of each declared pool, and gives the application's
 * pools their meters, a drain at shutdown, an actuator endpoint and a health indicator.
 */
@AutoConfiguration(after = {TaskExecutionAutoConfiguration.class, TaskSchedulingAutoConfiguration.class})
@AutoConfigureOrder(Ordered.LOWEST_PRECEDENCE)
@Conditional(EnabledCondition.Pools.class)
@Import(DeclaredPoolDefinitions.class)
public final class HeddlePoolsAutoConfiguration {
    private static final String HEALTH_IS_ON =
            "${management.health.heddle.enabled:${management.health.defaults.enabled:true}}";

    HeddlePoolsAutoConfiguration() {}

    @Bean(DeclaredPools.BEAN)
    static DeclaredPools heddleDeclaredPools(Environment environment, ObjectProvider<TaskDecorator> decorators) {
        return new DeclaredPools(environment, decorators);
    }

    @Bean
    static PoolDrain heddlePoolDrain(ConfigurableApplicationContext context, DeclaredPools heddleDeclaredPools) {
        return new PoolDrain(context, heddleDeclaredPools);
    }

    @Bean
    @ConditionalOnClass(name = MeterPublisher.REGISTRY_CLASS)
    static TaskPoolMeters heddleTaskPoolMeters(ConfigurableListableBeanFactory beans) {
        return new TaskPoolMeters(beans);
    }

    // These are no @Configuration, or a scan of the package would find them without the condition above.

    @ConditionalOnClass(name = "org.springframework.boot.actuate.endpoint.annotation.Endpoint")
    static final class WithActuator {
        @Bean
        HeddleEndpoint heddleEndpoint(ConfigurableListableBeanFactory beans) {
            return new HeddleEndpoint(new PoolOverview(beans));
        }
    }

    @ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
    @ConditionalOnExpression(HEALTH_IS_ON)
    static final class WithHealthOfBoot3 {
        @Bean
        org.springframework.boot.actuate.health.HealthIndicator heddleHealthIndicator(
                ConfigurableListableBeanFactory beans) {
            var overview = new PoolOverview(beans);
            return () -> org.springframework.boot.actuate.health.Health.up()
                    .withDetails(overview.health())
                    .build();
        }
    }

    @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
    @ConditionalOnExpression(HEALTH_IS_ON)
    static final class WithHealthOfBoot4 {
        @Bean
        org.springframework.boot.health.contributor.HealthIndicator heddleHealthIndicator(
                ConfigurableListableBeanFactory beans) {
            var overview = new PoolOverview(beans);
            return () -> org.springframework.boot.health.contributor.Health.up()
                    .withDetails(overview.health())
                    .build();
        }
    }
}
