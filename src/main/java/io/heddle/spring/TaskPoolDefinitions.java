package io.heddle.spring;

import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.task.ThreadPoolTaskExecutorBuilder;
import org.springframework.boot.task.ThreadPoolTaskSchedulerBuilder;
import org.springframework.scheduling.config.TaskManagementConfigUtils;

/**
 * Points the definitions of Boot's two thread pools at Heddle's factory methods.
 *
 * <p>Beans of Heddle's own would change the outcome of Boot's conditions, and with it which pool {@code @Async} and
 * {@code @Scheduled} find. An instance supplier would do, but ahead-of-time processing refuses those.
 */
final class TaskPoolDefinitions implements BeanFactoryPostProcessor {
    private static final String EXECUTOR = "applicationTaskExecutor";
    private static final String SCHEDULER = "taskScheduler";
    private static final String BOOT_PACKAGE = "org.springframework.boot.autoconfigure.task.";

    /** Has the name of the bean that it makes, by which {@link #redirect} refers to it. */
    static HeddleTaskExecutor applicationTaskExecutor(ThreadPoolTaskExecutorBuilder builder) {
        return builder.configure(new HeddleTaskExecutor());
    }

    /** Has the name of the bean that it makes, by which {@link #redirect} refers to it. */
    static HeddleTaskScheduler taskScheduler(ThreadPoolTaskSchedulerBuilder builder) {
        return builder.configure(new HeddleTaskScheduler());
    }

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        String executor = moveToHeddle(beans, EXECUTOR, HeddleTaskExecutor.class);
        String scheduler = beans.containsBean(SCHEDULER)
                        || beans.containsBean(TaskManagementConfigUtils.SCHEDULED_ANNOTATION_PROCESSOR_BEAN_NAME)
                ? moveToHeddle(beans, SCHEDULER, HeddleTaskScheduler.class)
                : "is absent, as scheduling is off";
        System.getLogger(HeddleAutoConfiguration.class.getName())
                .log(System.Logger.Level.INFO, EXECUTOR + " " + executor + "; " + SCHEDULER + " " + scheduler);
    }

    /** Moves the bean if it is a thread pool of Boot's, and returns the outcome for the log. */
    private static String moveToHeddle(ConfigurableListableBeanFactory beans, String name, Class<?> heddleType) {
        if (beans.containsBeanDefinition(name)) {
            BeanDefinition definition = beans.getBeanDefinition(name);
            String declarer = definition.getFactoryBeanName();
            if (declarer != null && declarer.startsWith(BOOT_PACKAGE)) {
                if (beans.getType(name, false) != heddleType.getSuperclass()) {
                    return "is left alone, as virtual threads are on";
                }
                redirect((BeanDefinitionRegistry) beans, name, definition);
            }
            // This also holds for a definition that was moved ahead of time.
            if (beans.getType(name, false) == heddleType) {
                return "runs on Heddle";
            }
        }
        return "is left alone, as the application declares its own";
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
