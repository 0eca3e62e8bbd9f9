package io.heddle.internal.monitor;

import io.heddle.Distribution;
import io.heddle.Finding;
import io.heddle.PoolMXBean;
import io.heddle.internal.engine.Resizer;
import io.heddle.internal.util.Failures;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import javax.management.InstanceAlreadyExistsException;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.ObjectName;
import javax.management.StandardMBean;
import org.jspecify.annotations.Nullable;

/** A pool's MXBean. Nothing else refers to JMX, so the library runs without it. */
final class JmxPool extends StandardMBean implements PoolMXBean {
    private static final double NANOS_PER_MILLI = 1e6;

    private final PoolMonitor pool;
    private final Resizer resizer;

    /** Once somebody else has unregistered this bean, its name may be another pool's. */
    private volatile boolean unregistered;

    private JmxPool(PoolMonitor pool, Resizer resizer) {
        super(PoolMXBean.class, true);
        this.pool = pool;
        this.resizer = resizer;
    }

    /** Registers a bean under the first free name, and returns what unregisters it. */
    static Runnable register(PoolMonitor pool, Resizer resizer, String name) {
        String value = name.matches("[\\w.-]+") ? name : ObjectName.quote(name);
        for (int instance = 1; ; instance++) {
            try {
                var objectName = new ObjectName(
                        "io.heddle:type=Pool,name=" + value + (instance == 1 ? "" : ",instance=" + instance));
                var bean = new JmxPool(pool, resizer);
                ManagementFactory.getPlatformMBeanServer().registerMBean(bean, objectName);
                return () -> bean.unregister(objectName);
            } catch (InstanceAlreadyExistsException taken) {
                // Another pool has this name, so the next number is tried.
            } catch (JMException failure) {
                throw new IllegalStateException("jmx: could not register pool \"" + name + "\"", failure);
            }
        }
    }

    private void unregister(ObjectName name) {
        if (unregistered) {
            return;
        }
        try {
            ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
        } catch (InstanceNotFoundException alreadyGone) {
            // An operator or a container got there first.
        } catch (JMException failure) {
            Failures.log(Level.WARNING, "Could not unregister " + name, failure);
        }
    }

    /** Only the two forms of {@code resize} have parameters. */
    @Override
    protected String getParameterName(MBeanOperationInfo operation, MBeanParameterInfo parameter, int position) {
        return List.of("core", "max", "capacity").get(position);
    }

    @Override
    protected String getDescription(MBeanOperationInfo operation, MBeanParameterInfo parameter, int position) {
        return List.of("The new core size", "The new maximum size", "The new capacity of the queue")
                .get(position);
    }

    @Override
    public void postDeregister() {
        super.postDeregister();
        unregistered = true;
    }

    @Override
    public int getThreads() {
        return pool.stats().threads();
    }

    @Override
    public int getActiveThreads() {
        return pool.stats().activeThreads();
    }

    @Override
    public int getLargestThreads() {
        return pool.stats().largestThreads();
    }

    @Override
    public int getCoreThreads() {
        return pool.stats().coreThreads();
    }

    @Override
    public int getMaxThreads() {
        return pool.stats().maxThreads();
    }

    @Override
    public int getQueueSize() {
        return pool.stats().queueSize();
    }

    @Override
    public int getQueueCapacity() {
        return pool.stats().queueCapacity();
    }

    @Override
    public @Nullable Double getOldestWaitMillis() {
        return pool.stats()
                .oldestWait()
                .map(wait -> wait.toNanos() / NANOS_PER_MILLI)
                .orElse(null);
    }

    @Override
    public long getCompleted() {
        return pool.stats().completed();
    }

    @Override
    public long getFailed() {
        return pool.stats().failed();
    }

    @Override
    public long getRejected() {
        return pool.stats().rejected();
    }

    @Override
    public long getExpired() {
        return pool.stats().expired();
    }

    @Override
    public long getOverran() {
        return pool.stats().overran();
    }

    @Override
    public @Nullable Integer getChosenThreads() {
        return pool.stats().chosenThreads().stream().boxed().findAny().orElse(null);
    }

    @Override
    public @Nullable String getSizingReason() {
        return pool.stats().sizingReason().orElse(null);
    }

    @Override
    public @Nullable Double getQueueWaitP50Millis() {
        return millis(pool.stats().queueWait(), 50);
    }

    @Override
    public @Nullable Double getQueueWaitP99Millis() {
        return millis(pool.stats().queueWait(), 99);
    }

    @Override
    public @Nullable Double getRunTimeP50Millis() {
        return millis(pool.stats().runTime(), 50);
    }

    @Override
    public @Nullable Double getRunTimeP99Millis() {
        return millis(pool.stats().runTime(), 99);
    }

    private static @Nullable Double millis(Optional<Distribution> distribution, double percentile) {
        return distribution
                .map(known -> known.percentile(percentile).toNanos() / NANOS_PER_MILLI)
                .orElse(null);
    }

    @Override
    public List<String> diagnose() {
        return pool.diagnose().stream().map(Finding::toString).toList();
    }

    @Override
    public void resize(int core, int max) {
        resizer.resize(core, max);
    }

    @Override
    public void resize(int core, int max, int capacity) {
        resizer.resize(core, max, capacity);
    }
}
