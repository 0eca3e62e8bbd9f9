package io.heddle.internal.monitor;

import io.heddle.internal.engine.PoolListener;
import io.heddle.internal.engine.Resizer;
import org.jspecify.annotations.Nullable;

/** Keeps a pool's MXBean registered until the pool terminates. It names no class of JMX, which may be missing. */
public final class JmxRegistration implements PoolListener {
    private final String name;
    private final PoolMonitor monitor;
    private final Resizer resizer;
    private volatile @Nullable Runnable unregistration;

    public JmxRegistration(String name, PoolMonitor monitor, Resizer resizer) {
        this.name = name;
        this.monitor = monitor;
        this.resizer = resizer;
    }

    /** Call this only once the pool is fully built, since JMX clients can use it from then on. */
    public void register() {
        if (ModuleLayer.boot().findModule("java.management").isEmpty()) {
            throw new IllegalStateException("jmx needs the java.management module, which this runtime lacks");
        }
        unregistration = JmxPool.register(monitor, resizer, name);
    }

    @Override
    public void poolTerminated() {
        Runnable unregister = unregistration;
        if (unregister != null) {
            unregister.run();
        }
    }
}
