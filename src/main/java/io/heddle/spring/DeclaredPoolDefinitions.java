package io.heddle.spring;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutorBuilder;
import java.util.Set;
import org.springframework.beans.factory.HierarchicalBeanFactory;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;

/** Defines a bean for each pool of {@code heddle.pools}. It comes after Boot has decided on its own executor, so it changes nothing there. */
final class DeclaredPoolDefinitions implements ImportBeanDefinitionRegistrar {
    /** Spring looks for these names. With the first three, it would move plain {@code @Async} or {@code @Scheduled} methods to the pool. */
    private static final Set<String> RESERVED = Set.of(
            "taskExecutor",
            TaskPoolDefinitions.EXECUTOR,
            TaskPoolDefinitions.SCHEDULER,
            "messageSource",
            "lifecycleProcessor",
            "conversionService");

    private final Environment environment;

    DeclaredPoolDefinitions(Environment environment) {
        this.environment = environment;
    }

    @Override
    public void registerBeanDefinitions(AnnotationMetadata importer, BeanDefinitionRegistry registry) {
        OwnPoolBeans.reveal(registry);
        for (PoolDeclaration pool : PoolDeclarations.in(environment).values()) {
            // This checks the properties now, even if beans are made lazily.
            HeddleExecutorBuilder unused = pool.builder();
            if (pool.names().stream()
                    .anyMatch(name ->
                            RESERVED.contains(name) || ((HierarchicalBeanFactory) registry).containsLocalBean(name))) {
                throw new IllegalArgumentException(
                        pool.prefix() + " cannot be a bean, because Spring or the application uses the name \""
                                + pool.name() + "\" already: choose another");
            }
            registry.registerBeanDefinition(pool.name(), definitionOf(pool.name()));
            pool.names().stream().skip(1).forEach(alias -> registry.registerAlias(pool.name(), alias));
        }
    }

    private static BeanDefinition definitionOf(String name) {
        var definition = new RootBeanDefinition();
        definition.setTargetType(HeddleExecutor.class);
        definition.setFactoryBeanName(DeclaredPools.BEAN);
        definition.setUniqueFactoryMethodName("create");
        definition.getConstructorArgumentValues().addIndexedArgumentValue(0, name);
        // The drain has come first, unless start-up has failed. From Java 19, close would wait for ever for a stuck
        // task.
        definition.setDestroyMethodName("shutdownNow");
        return definition;
    }
}
