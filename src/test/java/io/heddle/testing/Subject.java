package io.heddle.testing;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleQueue;
import io.heddle.HeddleScheduledExecutor;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;

/** A pool class and the first-in, first-out queue that it runs on. */
public enum Subject {
    /** The reference: a contract test that passes here describes the JDK correctly. */
    JDK,
    /** Heddle's pool on the JDK's queues, as after changing only the class name. */
    HEDDLE,
    /** Heddle's pool on its own queue. */
    HEDDLE_WITH_ITS_QUEUE;

    public boolean isHeddle() {
        return this != JDK;
    }

    public Class<? extends ThreadPoolExecutor> poolClass() {
        return isHeddle() ? HeddleExecutor.class : ThreadPoolExecutor.class;
    }

    public Class<? extends ScheduledThreadPoolExecutor> schedulerClass() {
        return isHeddle() ? HeddleScheduledExecutor.class : ScheduledThreadPoolExecutor.class;
    }

    public BlockingQueue<Runnable> newQueue() {
        return this == HEDDLE_WITH_ITS_QUEUE ? new HeddleQueue<>() : new LinkedBlockingQueue<>();
    }

    public BlockingQueue<Runnable> newQueue(int capacity) {
        return this == HEDDLE_WITH_ITS_QUEUE ? new HeddleQueue<>(capacity) : new ArrayBlockingQueue<>(capacity);
    }
}
