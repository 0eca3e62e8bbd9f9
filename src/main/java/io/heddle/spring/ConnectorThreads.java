package io.heddle.spring;

import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutorBuilder;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.catalina.Lifecycle;
import org.apache.catalina.LifecycleEvent;
import org.apache.catalina.LifecycleListener;
import org.apache.catalina.connector.Connector;
import org.apache.coyote.AbstractProtocol;
import org.apache.tomcat.util.net.AbstractEndpoint;
import org.apache.tomcat.util.threads.TaskThreadFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.ClassUtils;

/**
 * Gives a connector a pool each time it starts, and sees that the pool has ended when it stops. The settings are read
 * from the connector at the start, when every customizer has had its say.
 */
final class ConnectorThreads implements LifecycleListener {
    private static final System.Logger LOG = System.getLogger(HeddleTomcatAutoConfiguration.class.getName());
    private static final long DEFAULT_IDLE_MILLIS = 60_000;
    private static final long DEFAULT_TERMINATION_MILLIS = 5_000;

    private final AbstractProtocol<?> protocol;
    private final BeanFactory beans;
    private final boolean sizesItself;

    /** Guarded by the connector, which holds its own monitor while it fires events. */
    private @Nullable TomcatExecutor executor;

    private ConnectorThreads(AbstractProtocol<?> protocol, BeanFactory beans, boolean sizesItself) {
        this.protocol = protocol;
        this.beans = beans;
        this.sizesItself = sizesItself;
    }

    static void attach(Connector connector, BeanFactory beans) {
        if (connector.getProtocolHandler() instanceof AbstractProtocol<?> protocol) {
            TomcatSelfSizing selfSizing =
                    beans.getBeanProvider(TomcatSelfSizing.class).getIfAvailable();
            if (selfSizing != null
                    && selfSizing.isLeftAtDefault(protocol.getMinSpareThreads(), protocol.getMaxThreads())) {
                // Once, and on the connector, so that it reports the true bound and a later change survives a restart.
                protocol.setMinSpareThreads(1);
            }
            connector.addLifecycleListener(new ConnectorThreads(protocol, beans, selfSizing != null));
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
                if (executor != null) {
                    executor.prestartAllCoreThreads();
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
        HeddleExecutorBuilder builder = HeddleExecutor.builder(name);
        HeddleExecutor pool = (sizesItself ? builder.selfSizing(minimum, maximum) : builder.threads(minimum, maximum))
                .queueCapacity(protocol.getMaxQueueSize())
                // These threads have Tomcat's class loader between requests, and so do not pin an application's.
                .threadFactory(new TaskThreadFactory(name + "-exec-", true, protocol.getThreadPriority()))
                .build();
        pool.setKeepAliveTime(millis("threadsMaxIdleTime", DEFAULT_IDLE_MILLIS), TimeUnit.MILLISECONDS);
        executor = new TomcatExecutor(pool);
        protocol.setExecutor(executor);
        markExecutorAsInternal();
        if (ClassUtils.isPresent(MeterPublisher.REGISTRY_CLASS, ConnectorThreads.class.getClassLoader())) {
            new MeterPublisher(beans).publishTimed(name, pool);
        }
        LOG.log(
                INFO,
                name + " runs on Heddle, " + (sizesItself ? "sizing itself from " : "with ") + minimum + " to "
                        + maximum + " threads");
    }

    /**
     * With an executor from outside, a connector answers -1 for its thread settings and ignores changes to them. One
     * protected field of its endpoint tells the two cases apart, and no method sets it.
     */
    private void markExecutorAsInternal() {
        try {
            Field endpoint = AbstractProtocol.class.getDeclaredField("endpoint");
            Field internal = AbstractEndpoint.class.getDeclaredField("internalExecutor");
            endpoint.setAccessible(true);
            internal.setAccessible(true);
            internal.setBoolean(endpoint.get(protocol), true);
        } catch (ReflectiveOperationException | InaccessibleObjectException closed) {
            LOG.log(WARNING, name() + " will report its thread settings as -1, and ignore changes to them: " + closed);
        }
    }

    /** Tomcat ends an internal executor itself, unless the connector failed to start. */
    private void end() {
        TomcatExecutor ending = executor;
        executor = null;
        if (ending == null) {
            return;
        }
        if (protocol.getExecutor() == ending) {
            protocol.setExecutor(null);
        }
        if (ending.isStopped()) {
            return;
        }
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
