package io.heddle.jmh;

import io.netty.util.Timeout;
import io.netty.util.TimerTask;

/** A task that every scheduler accepts as it is, so that none pays for an adapter. */
@FunctionalInterface
interface TimerAction extends Runnable, TimerTask {
    TimerAction NOTHING = () -> {};

    @Override
    default void run(Timeout timeout) {
        run();
    }
}
