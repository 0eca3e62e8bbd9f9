package io.heddle.spring;

import io.heddle.HeddleExecutor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.type.AnnotationMetadata;

/**
 * Hides the application's {@link HeddleExecutor} beans while Boot decides on its own executor. Boot declares none if there is
 * any other, and plain {@code @Async} methods would then run on the scheduler's one thread, or each on a new one.
 */
final class OwnPoolBeans implements ImportBeanDefinitionRegistrar {
    private static final String HIDDEN = OwnPoolBeans.class.getName();

    @Override
    public void registerBeanDefinitions(AnnotationMetadata importer, BeanDefinitionRegistry registry) {
        var beans = (ConfigurableListableBeanFactory) registry;
        // Under these names, the application means its pool to take that work.
        if (beans.containsLocalBean("taskExecutor") || beans.containsLocalBean(TaskPoolDefinitions.EXECUTOR)) {
            return;
        }
        for (String name : beans.getBeanNamesForType(HeddleExecutor.class, true, false)) {
            if (registry.containsBeanDefinition(name)
                    && registry.getBeanDefinition(name) instanceof AbstractBeanDefinition definition
                    && definition.isDefaultCandidate()) {
                definition.setDefaultCandidate(false);
                definition.setAttribute(HIDDEN, true);
            }
        }
    }

    /** Boot's executor then gives way to those beans wherever one is injected by type, as if it were not there. */
    static void reveal(BeanDefinitionRegistry registry) {
        for (String name : registry.getBeanDefinitionNames()) {
            if (registry.getBeanDefinition(name) instanceof AbstractBeanDefinition definition
                    && definition.removeAttribute(HIDDEN) != null) {
                definition.setDefaultCandidate(true);
                if (registry.containsBeanDefinition(TaskPoolDefinitions.EXECUTOR)) {
                    registry.getBeanDefinition(TaskPoolDefinitions.EXECUTOR).setFallback(true);
                }
            }
        }
    }
}
