package io.heddle.spring;

import static io.heddle.spring.TaskPoolDefinitions.EXECUTOR;
import static io.heddle.spring.TaskPoolDefinitions.SCHEDULER;

import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.scheduling.config.TaskManagementConfigUtils;

/** Logs what became of Boot's two thread pools. Having no order, it runs after a test has put its mocks in place. */
final class TaskPoolReport implements BeanFactoryPostProcessor {
    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        String executor = outcome(beans, EXECUTOR, HeddleTaskExecutor.class);
        String scheduler = beans.containsBean(SCHEDULER)
                        || beans.containsBean(TaskManagementConfigUtils.SCHEDULED_ANNOTATION_PROCESSOR_BEAN_NAME)
                ? outcome(beans, SCHEDULER, HeddleTaskScheduler.class)
                : "is absent, as scheduling is off";
        System.getLogger(HeddleAutoConfiguration.class.getName())
                .log(System.Logger.Level.INFO, EXECUTOR + " " + executor + "; " + SCHEDULER + " " + scheduler);
    }

    private static String outcome(ConfigurableListableBeanFactory beans, String name, Class<?> heddleType) {
        if (beans.containsBeanDefinition(name) && beans.getType(name, false) == heddleType) {
            return "runs on Heddle";
        }
        return TaskPoolDefinitions.isMadeByBoot(beans, name)
                ? "is left alone, as virtual threads are on"
                : "is left alone, as the application declares its own";
    }
}
