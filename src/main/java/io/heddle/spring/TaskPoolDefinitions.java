package io.heddle.spring;

import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.task.ThreadPoolTaskExecutorBuilder;
import org.springframework.boot.task.ThreadPoolTaskSchedulerBuilder;
import org.springframework.core.Ordered;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/**
 * Points the definitions of Boot's two thread pools at Heddle's factory methods.
 *
 * <p>Beans of Heddle's own would change the outcome of Boot's conditions, and with it which pool {@code @Async} and
 * {@code @Scheduled} find. An instance supplier would do, but ahead-of-time processing refuses those.
 */
final class TaskPoolDefinitions implements BeanFactoryPostProcessor, Ordered {
    static final String EXECUTOR = "applicationTaskExecutor";
    static final String SCHEDULER = "taskScheduler";
    private static final String BOOT_PACKAGE = "org.springframework.boot.autoconfigure.task.";

    // Each factory method has the name of its bean, by which redirect refers to it. Its parameter has the name that
    // Boot's has, because Spring chooses among several builders by that name.

    static HeddleTaskExecutor applicationTaskExecutor(ThreadPoolTaskExecutorBuilder threadPoolTaskExecutorBuilder) {
        return threadPoolTaskExecutorBuilder.configure(new HeddleTaskExecutor());
    }

    static HeddleTaskScheduler taskScheduler(ThreadPoolTaskSchedulerBuilder threadPoolTaskSchedulerBuilder) {
        return threadPoolTaskSchedulerBuilder.configure(new HeddleTaskScheduler());
    }

    /** Comes before the processors that put a test's mocks and spies in place, so that they see the final types. */
    @Override
    public int getOrder() {
        return LOWEST_PRECEDENCE - 100;
    }

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        moveToHeddle(beans, EXECUTOR, ThreadPoolTaskExecutor.class);
        moveToHeddle(beans, SCHEDULER, ThreadPoolTaskScheduler.class);
    }

    /** A definition of Boot's does not make the bean if something has supplied an instance in its place. */
    static boolean isMadeByBoot(ConfigurableListableBeanFactory beans, String name) {
        if (!beans.containsBeanDefinition(name) || beans.containsSingleton(name)) {
            return false;
        }
        BeanDefinition definition = beans.getBeanDefinition(name);
        String declarer = definition.getFactoryBeanName();
        return declarer != null
                && declarer.startsWith(BOOT_PACKAGE)
                && !(definition instanceof AbstractBeanDefinition full && full.getInstanceSupplier() != null);
    }

    private static void moveToHeddle(ConfigurableListableBeanFactory beans, String name, Class<?> threadPoolType) {
        if (isMadeByBoot(beans, name) && beans.getType(name, false) == threadPoolType) {
            redirect((BeanDefinitionRegistry) beans, name, beans.getBeanDefinition(name));
        }
    }

    private static void redirect(BeanDefinitionRegistry registry, String name, BeanDefinition original) {
        var redirected = new RootBeanDefinition();
        redirected.overrideFrom(original);
        redirected.setFactoryBeanName(null);
        redirected.setBeanClass(TaskPoolDefinitions.class);
        redirected.setUniqueFactoryMethodName(name);
        registry.removeBeanDefinition(name);
        registry.registerBeanDefinition(name, redirected);
    }
}
