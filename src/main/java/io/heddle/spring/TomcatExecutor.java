package io.heddle.spring;

import io.heddle.HeddleExecutor;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.apache.tomcat.util.threads.TaskQueue;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;

/**
 * A Heddle pool with the type of Tomcat's own. A connector passes changes of its settings only to that type, and
 * applications cast to it in order to watch or resize the pool. The superclass never gets a task or a thread.
 */
final class TomcatExecutor extends ThreadPoolExecutor {
    private final HeddleExecutor pool;
    private volatile boolean stopped;

    TomcatExecutor(HeddleExecutor pool) {
        super(0, 1, 0, TimeUnit.SECONDS, new TaskQueue());
        this.pool = pool;
    }

    HeddleExecutor pool() {
        return pool;
    }

    /** Tells whether {@link #shutdownNow} has been called. */
    boolean isStopped() {
        return stopped;
    }

    @Override
    public List<Runnable> shutdownNow() {
        stopped = true;
        return pool.shutdownNow();
    }

    /** After stopping its executor, Tomcat casts the queue to its own type. Both queues are empty by then. */
    @Override
    public BlockingQueue<Runnable> getQueue() {
        return stopped ? super.getQueue() : pool.getQueue();
    }

    @Override
    public int getSubmittedCount() {
        return pool.getActiveCount() + pool.getQueue().size();
    }

    @Override
    public void setRejectedExecutionHandler(RejectedExecutionHandler handler) {
        super.setRejectedExecutionHandler(handler);
        pool.setRejectedExecutionHandler((task, unused) -> handler.rejectedExecution(task, this));
    }

    @Override
    public int prestartAllCoreThreads() {
        // The superclass's constructor calls this before there is a pool.
        return pool == null ? 0 : pool.prestartAllCoreThreads();
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }

    @Override
    public void shutdown() {
        pool.shutdown();
    }

    @Override
    public boolean isShutdown() {
        return pool.isShutdown();
    }

    @Override
    public boolean isTerminating() {
        return pool.isTerminating();
    }

    @Override
    public boolean isTerminated() {
        return pool.isTerminated();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return pool.awaitTermination(timeout, unit);
    }

    @Override
    public ThreadFactory getThreadFactory() {
        return pool.getThreadFactory();
    }

    @Override
    public void setThreadFactory(ThreadFactory threadFactory) {
        pool.setThreadFactory(threadFactory);
    }

    @Override
    public int getCorePoolSize() {
        return pool.getCorePoolSize();
    }

    @Override
    public void setCorePoolSize(int corePoolSize) {
        pool.setCorePoolSize(corePoolSize);
    }

    @Override
    public int getMaximumPoolSize() {
        return pool.getMaximumPoolSize();
    }

    @Override
    public void setMaximumPoolSize(int maximumPoolSize) {
        pool.setMaximumPoolSize(maximumPoolSize);
    }

    @Override
    public long getKeepAliveTime(TimeUnit unit) {
        return pool.getKeepAliveTime(unit);
    }

    @Override
    public void setKeepAliveTime(long time, TimeUnit unit) {
        pool.setKeepAliveTime(time, unit);
    }

    @Override
    public boolean allowsCoreThreadTimeOut() {
        return pool.allowsCoreThreadTimeOut();
    }

    @Override
    public void allowCoreThreadTimeOut(boolean value) {
        pool.allowCoreThreadTimeOut(value);
    }

    @Override
    public boolean prestartCoreThread() {
        return pool.prestartCoreThread();
    }

    @Override
    public boolean remove(Runnable task) {
        return pool.remove(task);
    }

    @Override
    public void purge() {
        pool.purge();
    }

    @Override
    public int getPoolSize() {
        return pool.getPoolSize();
    }

    @Override
    public int getActiveCount() {
        return pool.getActiveCount();
    }

    @Override
    public int getLargestPoolSize() {
        return pool.getLargestPoolSize();
    }

    @Override
    public long getTaskCount() {
        return pool.getTaskCount();
    }

    @Override
    public long getCompletedTaskCount() {
        return pool.getCompletedTaskCount();
    }

    @Override
    public String toString() {
        return pool.toString();
    }
}
