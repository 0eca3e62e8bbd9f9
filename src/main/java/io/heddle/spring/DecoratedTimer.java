package io.heddle.spring;

import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.TaskDecorator;

/** A timer whose runs go through a {@link TaskDecorator}'s wrapper. */
final class DecoratedTimer<V> implements RunnableScheduledFuture<V> {
    private final RunnableScheduledFuture<V> timer;
    private final Runnable wrapper;

    private DecoratedTimer(RunnableScheduledFuture<V> timer, Runnable wrapper) {
        this.timer = timer;
        this.wrapper = wrapper;
    }

    /** Returns the timer itself if nothing wraps it, since the scheduler is fastest with its own. */
    static <V> RunnableScheduledFuture<V> of(RunnableScheduledFuture<V> timer, @Nullable TaskDecorator decorator) {
        Runnable wrapper = decorator == null ? timer : decorator.decorate(timer);
        return wrapper == timer ? timer : new DecoratedTimer<>(timer, wrapper);
    }

    @Override
    public void run() {
        wrapper.run();
    }

    @Override
    public int compareTo(Delayed other) {
        // Two bare timers compare exactly, and without reading the clock.
        return timer.compareTo(other instanceof DecoratedTimer<?> decorated ? decorated.timer : other);
    }

    @Override
    public long getDelay(TimeUnit unit) {
        return timer.getDelay(unit);
    }

    @Override
    public boolean isPeriodic() {
        return timer.isPeriodic();
    }

    @Override
    public boolean isDone() {
        return timer.isDone();
    }

    @Override
    public boolean isCancelled() {
        return timer.isCancelled();
    }

    @Override
    public boolean cancel(boolean interrupt) {
        return timer.cancel(interrupt);
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        return timer.get();
    }

    @Override
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        return timer.get(timeout, unit);
    }
}
