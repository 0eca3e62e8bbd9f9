package io.heddle.spring;

import io.heddle.HeddleExecutor;
import io.heddle.HeddlePool;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.HeddleTasks;
import io.heddle.ShutdownReport;
import java.lang.System.Logger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadPoolExecutor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.scheduling.concurrent.ExecutorConfigurationSupport;

/**
 * Lets the pools that are beans finish their tasks when the application closes. That is after the web server, listeners and
 * Spring's own pools have stopped, and before any bean is destroyed. A context that is only stopped may be started again, so
 * it keeps its pools.
 */
final class PoolDrain implements SmartLifecycle, ApplicationListener<ContextClosedEvent> {
    private static final int PHASE = ExecutorConfigurationSupport.DEFAULT_PHASE - 1024;
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);
    private static final int TASKS_NAMED = 10;
    private static final Logger LOG = System.getLogger(HeddlePoolsAutoConfiguration.class.getName());

    private record Draining(String name, HeddlePool pool, Duration timeout) {}

    private final ConfigurableApplicationContext context;
    private final DeclaredPools declared;
    private volatile boolean isRunning;
    private volatile boolean isClosing;

    PoolDrain(ConfigurableApplicationContext context, DeclaredPools declared) {
        this.context = context;
        this.declared = declared;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }

    @Override
    public void start() {
        isRunning = true;
    }

    /** Spring stops only what is running, and a context may be closed after it has been stopped. */
    @Override
    public boolean isRunning() {
        return isRunning || isClosing;
    }

    @Override
    public void onApplicationEvent(ContextClosedEvent event) {
        if (event.getApplicationContext() == context) {
            isClosing = true;
        }
    }

    @Override
    public void stop() {
        isRunning = false;
        if (isClosing) {
            isClosing = false;
            drain(poolsByTimeout());
        }
    }

    private List<Draining> poolsByTimeout() {
        ConfigurableListableBeanFactory beans = context.getBeanFactory();
        Duration usual = Binder.get(context.getEnvironment())
                .bind("spring.lifecycle.timeout-per-shutdown-phase", Duration.class)
                .orElse(DEFAULT_TIMEOUT);
        List<Draining> pools = new ArrayList<>();
        for (String name : beans.getSingletonNames()) {
            // An empty destroy method is how an application says that a bean is not the context's to close.
            if (beans.getSingleton(name) instanceof HeddlePool pool
                    && pool instanceof ThreadPoolExecutor
                    && beans.containsBeanDefinition(name)
                    && !"".equals(beans.getBeanDefinition(name).getDestroyMethodName())) {
                pools.add(new Draining(
                        name, pool, declared.shutdownTimeoutOf(name).orElse(usual)));
            }
        }
        pools.sort(Comparator.comparing(Draining::timeout));
        return pools;
    }

    /** Tasks may submit further ones, to any pool. So each pool stays open until all are idle, for up to half of its time. */
    private static void drain(List<Draining> pools) {
        long start = System.nanoTime();
        pools.stream()
                .filter(each -> each.pool instanceof HeddleScheduledExecutor)
                .forEach(each -> each.pool.shutdown());
        for (int index = 0; index < pools.size(); index++) {
            Draining next = pools.get(index);
            awaitIdle(pools.subList(index, pools.size()), next.timeout.dividedBy(2), start);
            log(next, next.pool.shutdownGracefully(leftOf(next.timeout, start)));
        }
    }

    private static void awaitIdle(List<Draining> pools, Duration limit, long start) {
        try {
            for (long before = -1;
                    before != completed(pools) && !leftOf(limit, start).isZero(); ) {
                before = completed(pools);
                for (Draining each : pools) {
                    if (each.pool instanceof HeddleExecutor plain && !plain.awaitIdle(leftOf(limit, start))) {
                        return;
                    }
                }
            }
        } catch (InterruptedException hurry) {
            Thread.currentThread().interrupt();
        } catch (IllegalStateException closedByOwnTask) {
            // That pool cannot become idle, and its graceful shutdown knows not to wait for the caller.
        }
    }

    private static long completed(List<Draining> pools) {
        return pools.stream().mapToLong(each -> each.pool.stats().completed()).sum();
    }

    private static Duration leftOf(Duration limit, long start) {
        Duration left = limit.minusNanos(System.nanoTime() - start);
        return left.isNegative() ? Duration.ZERO : left;
    }

    private static void log(Draining drained, ShutdownReport report) {
        if (report.neverRan().isEmpty()
                && report.interrupted().isEmpty()
                && report.stillRunning().isEmpty()) {
            LOG.log(Logger.Level.INFO, () -> "Pool " + drained.name + " has finished its tasks");
            return;
        }
        LOG.log(
                Logger.Level.WARNING,
                () -> "Pool " + drained.name + " did not finish within " + drained.timeout.toMillis() + " ms: "
                        + report.neverRan().size() + " tasks never ran " + classesOf(report.neverRan()) + ", "
                        + report.interrupted().size() + " were interrupted " + classesOf(report.interrupted())
                        + ", and "
                        + report.stillRunning().size() + " threads are still running");
    }

    /** A task's own description could hold the application's data. */
    private static List<String> classesOf(List<Runnable> tasks) {
        return tasks.stream()
                .limit(1_000)
                .map(task -> HeddleTasks.submitted(task).getClass().getName())
                .distinct()
                .limit(TASKS_NAMED)
                .toList();
    }
}
