package io.heddle.testing;

import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/** What {@code decorateTask} typically returns: a future of another class that forwards everything. */
public class Decorator<V> implements RunnableScheduledFuture<V> {
    private final RunnableScheduledFuture<V> inner;
    private final AtomicInteger runs = new AtomicInteger();

    public Decorator(RunnableScheduledFuture<V> inner) {
        this.inner = inner;
    }

    public int runs() {
        return runs.get();
    }

    @Override
    public void run() {
        runs.incrementAndGet();
        inner.run();
    }

    @Override
    public boolean isPeriodic() {
        return inner.isPeriodic();
    }

    @Override
    public long getDelay(TimeUnit unit) {
        return inner.getDelay(unit);
    }

    @Override
    public int compareTo(Delayed other) {
        return inner.compareTo(other instanceof Decorator<?> decorator ? decorator.inner : other);
    }

    @Override
    public boolean cancel(boolean mayInterrupt) {
        return inner.cancel(mayInterrupt);
    }

    @Override
    public boolean isCancelled() {
        return inner.isCancelled();
    }

    @Override
    public boolean isDone() {
        return inner.isDone();
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        return inner.get();
    }

    @Override
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        return inner.get(timeout, unit);
    }
}
