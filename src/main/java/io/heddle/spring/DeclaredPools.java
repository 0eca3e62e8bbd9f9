package io.heddle.spring;

import io.heddle.HeddleExecutor;
import io.heddle.PoolStats;
import java.lang.System.Logger;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.event.SmartApplicationListener;
import org.springframework.core.env.Environment;
import org.springframework.core.task.TaskDecorator;

/**
 * Makes the pools of {@code heddle.pools}, and resizes them when Spring Cloud announces new properties. Its monitor guards
 * the record of what each pool was last given, and no bean is made under that.
 */
final class DeclaredPools implements SmartApplicationListener {
    static final String BEAN = "heddleDeclaredPools";

    private static final String REFRESH_EVENT = "org.springframework.cloud.context.environment.EnvironmentChangeEvent";
    private static final Logger LOG = System.getLogger(HeddlePoolsAutoConfiguration.class.getName());

    private record Running(HeddleExecutor pool, PoolProperties properties) {}

    private final Environment environment;
    private final ObjectProvider<TaskDecorator> decorators;
    private final Map<String, PoolDeclaration> atStart;
    private final Map<String, Running> running = new LinkedHashMap<>();

    DeclaredPools(Environment environment, ObjectProvider<TaskDecorator> decorators) {
        this.environment = environment;
        this.decorators = decorators;
        atStart = PoolDeclarations.in(environment);
    }

    /** The factory method of each pool's bean. */
    HeddleExecutor create(String name) {
        PoolDeclaration declaration = atStart.getOrDefault(
                name, new PoolDeclaration(List.of(name), PoolDeclarations.PREFIX, PoolProperties.DEFAULTS));
        HeddleExecutor pool = declaration
                .builder()
                .taskDecorator(new ContextCarrier(decorators.orderedStream().toList()))
                .build();
        synchronized (this) {
            running.put(name, new Running(pool, declaration.properties()));
        }
        return pool;
    }

    Optional<Duration> shutdownTimeoutOf(String name) {
        return Optional.ofNullable(atStart.get(name))
                .map(declaration -> declaration.properties().shutdownTimeout());
    }

    @Override
    public boolean supportsEventType(Class<? extends ApplicationEvent> type) {
        return type.getName().equals(REFRESH_EVENT);
    }

    /** A bad property must not stop the other listeners, or leave some pools changed and others not. */
    @Override
    public synchronized void onApplicationEvent(ApplicationEvent refresh) {
        Map<String, PoolDeclaration> declarations;
        try {
            declarations = PoolDeclarations.in(environment);
            declarations.values().forEach(PoolDeclaration::builder);
        } catch (RuntimeException invalid) {
            LOG.log(
                    Logger.Level.ERROR,
                    "The pools keep their sizes, because the new properties are not valid",
                    invalid);
            return;
        }
        if (!declarations.keySet().equals(atStart.keySet())) {
            LOG.log(Logger.Level.WARNING, "Adding or removing a pool needs a restart");
        }
        running.replaceAll(
                (name, before) -> declarations.containsKey(name) ? update(before, declarations.get(name)) : before);
    }

    private static Running update(Running before, PoolDeclaration declaration) {
        PoolProperties properties = declaration.properties();
        if (properties.equals(before.properties)) {
            return before;
        }
        if (!properties.withoutSizes().equals(before.properties.withoutSizes())) {
            LOG.log(
                    Logger.Level.WARNING,
                    () -> declaration.prefix()
                            + " has changed in more than its sizes, or between threads and self-sizing. That needs a restart");
        }
        // A bound on a pool that sizes itself would be far too many threads for one that does not.
        if ((properties.selfSizing() == null) != (before.properties.selfSizing() == null)) {
            return before;
        }
        // A pool that is never used knows the builder's defaults for the sizes that are not given.
        HeddleExecutor model = declaration.builderWithSizes().build();
        PoolStats sizes = model.stats();
        model.shutdown();
        before.pool.resize(sizes.coreThreads(), sizes.maxThreads(), sizes.queueCapacity());
        LOG.log(
                Logger.Level.INFO,
                () -> declaration.prefix() + " now has " + sizes.coreThreads() + " to " + sizes.maxThreads()
                        + " threads, and a queue of " + sizes.queueCapacity());
        return new Running(before.pool, properties);
    }
}
