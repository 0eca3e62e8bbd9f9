package io.heddle.jmh;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Gives Jetty's pool, which is a plain {@link java.util.concurrent.Executor}, the interface of the other peers. */
final class JettyExecutorService extends AbstractExecutorService {
    private final QueuedThreadPool pool;

    JettyExecutorService(int workers) {
        pool = new QueuedThreadPool(workers, workers);
        // Reserved threads serve tryExecute alone, and would leave fewer workers than the other pools have.
        pool.setReservedThreads(0);
        LifeCycle.start(pool);
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }

    /** Unlike the JDK's, returns only when the pool has stopped. */
    @Override
    public void shutdown() {
        LifeCycle.stop(pool);
    }

    @Override
    public List<Runnable> shutdownNow() {
        throw new UnsupportedOperationException("Jetty's pool does not hand back its tasks");
    }

    @Override
    public boolean isShutdown() {
        return !pool.isRunning();
    }

    @Override
    public boolean isTerminated() {
        return pool.isStopped();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) {
        return isTerminated();
    }
}
