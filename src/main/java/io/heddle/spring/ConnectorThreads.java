package io.heddle.spring;

import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;

import io.heddle.HeddleExecutor;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.catalina.Lifecycle;
import org.apache.catalina.LifecycleEvent;
import org.apache.catalina.LifecycleListener;
import org.apache.catalina.connector.Connector;
import org.apache.coyote.AbstractProtocol;
import org.apache.tomcat.util.threads.TaskThreadFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.ClassUtils;

/**
 * Gives a connector a pool each time it starts, and ends that pool when it stops. Tomcat does neither for an executor
 * that is not its own. The settings are read from the connector at the start, when every customizer has had its say.
 */
final class ConnectorThreads implements LifecycleListener {
    private static final System.Logger LOG = System.getLogger(HeddleTomcatAutoConfiguration.class.getName());
    private static final long DEFAULT_IDLE_MILLIS = 60_000;
    private static final long DEFAULT_TERMINATION_MILLIS = 5_000;

    private final AbstractProtocol<?> protocol;
    private final BeanFactory beans;

    /** Guarded by the connector, which holds its own monitor while it fires events. */
    private @Nullable HeddleExecutor pool;

    private ConnectorThreads(AbstractProtocol<?> protocol, BeanFactory beans) {
        this.protocol = protocol;
        this.beans = beans;
    }

    static void attach(Connector connector, BeanFactory beans) {
        if (connector.getProtocolHandler() instanceof AbstractProtocol<?> protocol) {
            connector.addLifecycleListener(new ConnectorThreads(protocol, beans));
        } else {
            LOG.log(INFO, connector + " is left alone, as it has a protocol handler of its own");
        }
    }

    @Override
    public void lifecycleEvent(LifecycleEvent event) {
        switch (event.getType()) {
            case Lifecycle.BEFORE_START_EVENT -> install();
            case Lifecycle.AFTER_START_EVENT -> {
                // Not sooner, so that a connector that cannot bind its port leaves no thread behind.
                if (pool != null) {
                    pool.prestartAllCoreThreads();
                }
            }
            case Lifecycle.AFTER_STOP_EVENT -> end();
            default -> {}
        }
    }

    private void install() {
        String name = name();
        if (protocol.getExecutor() != null || Boolean.parseBoolean(protocol.getProperty("useVirtualThreads"))) {
            LOG.log(INFO, name + " is left alone, as it has virtual threads or an executor of its own");
            return;
        }
        int minimum = protocol.getMinSpareThreads();
        int maximum = protocol.getMaxThreads();
        pool = HeddleExecutor.builder(name)
                .threads(minimum, maximum)
                .queueCapacity(protocol.getMaxQueueSize())
                .keepAlive(Duration.ofMillis(millis("threadsMaxIdleTime", DEFAULT_IDLE_MILLIS)))
                // These threads have Tomcat's class loader between requests, and so do not pin an application's.
                .threadFactory(new TaskThreadFactory(name + "-exec-", true, protocol.getThreadPriority()))
                .build();
        protocol.setExecutor(pool);
        if (ClassUtils.isPresent(PoolMeters.REGISTRY_CLASS, ConnectorThreads.class.getClassLoader())) {
            PoolMeters.publish(beans, name, pool);
        }
        LOG.log(INFO, name + " runs on Heddle, with " + minimum + " to " + maximum + " threads");
    }

    /** Boot's graceful shutdown has already waited for requests, so those that remain are interrupted. */
    private void end() {
        HeddleExecutor ending = pool;
        if (ending == null) {
            return;
        }
        pool = null;
        // While it has an executor from outside, the connector answers -1 for its thread settings.
        protocol.setExecutor(null);
        ending.shutdownNow();
        long patience = millis("executorTerminationTimeoutMillis", DEFAULT_TERMINATION_MILLIS);
        try {
            if (patience > 0 && !ending.awaitTermination(patience, TimeUnit.MILLISECONDS)) {
                LOG.log(WARNING, name() + " has stopped, but some of its requests are still running: " + ending);
            }
        } catch (InterruptedException hurry) {
            Thread.currentThread().interrupt();
        }
    }

    /** Such as http-nio-8080. Tomcat quotes it for JMX. */
    private String name() {
        return protocol.getName().replace("\"", "");
    }

    private long millis(String property, long fallback) {
        return Long.parseLong(Objects.requireNonNullElse(protocol.getProperty(property), Long.toString(fallback)));
    }
}
