package io.heddle.testing;

import static io.heddle.testing.Tasks.NOTHING;

import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A base for tests of a pool: every pool that it makes uses {@link #threads} and is stopped after the test. */
public abstract class PoolFixture {
    @RegisterExtension
    protected final Cleanup cleanup = new Cleanup();

    protected final RecordingThreadFactory threads = cleanup.threadFactory();

    protected final PoolRecipe pool(Subject subject, int core, int maximum) {
        return new PoolRecipe(subject, core, maximum, threads, cleanup);
    }

    /** The JDK's pool can terminate while a departing worker still shows in its description. Heddle's cannot. */
    protected final void awaitDescriptionSettled(Subject subject) {
        if (!subject.isHeddle()) {
            threads.alive().forEach(Waits::awaitDeath);
        }
    }

    /** Holds one worker in a task until the returned gate is opened. */
    protected final Gate occupy(Executor pool) {
        Gate gate = cleanup.gate();
        pool.execute(gate);
        gate.awaitArrival();
        return gate;
    }

    /** Takes a new pool with a bounded queue to its maximum size, with its queue full and all workers at the gate. */
    protected final Gate saturate(ThreadPoolExecutor pool) {
        Gate gate = cleanup.gate();
        int startedDirectly = Math.max(1, pool.getCorePoolSize());
        for (int i = 0; i < startedDirectly; i++) {
            pool.execute(gate);
        }
        gate.awaitArrivals(startedDirectly);
        while (pool.getQueue().remainingCapacity() > 0) {
            pool.execute(NOTHING);
        }
        for (int i = startedDirectly; i < pool.getMaximumPoolSize(); i++) {
            pool.execute(gate);
        }
        gate.awaitArrivals(pool.getMaximumPoolSize());
        return gate;
    }
}
