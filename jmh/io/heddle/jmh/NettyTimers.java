package io.heddle.jmh;

import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import java.util.concurrent.TimeUnit;

/**
 * The timers of Netty's wheel, which runs them on its one thread.
 *
 * <p>Its defaults would hold it back here. It takes in a limited number of timers in a tick and is up to a tick late, so
 * it gets its shortest tick. It walks a bucket in every tick, so it gets enough buckets to keep them short.
 */
final class NettyTimers implements Timers {
    private static final int BUCKETS = 1 << 16;

    private final HashedWheelTimer wheel = new HashedWheelTimer(1, TimeUnit.MILLISECONDS, BUCKETS);

    /** The wheel has no such method: the task waits for the next tick. */
    @Override
    public void execute(Runnable task) {
        schedule(task::run, 0);
    }

    @Override
    public Object schedule(TimerAction action, long delayNanos) {
        return wheel.newTimeout(action, delayNanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public boolean cancel(Object handle) {
        return ((Timeout) handle).cancel();
    }

    @Override
    public boolean defersWork() {
        return true;
    }

    @Override
    public void stop() {
        wheel.stop();
    }
}
