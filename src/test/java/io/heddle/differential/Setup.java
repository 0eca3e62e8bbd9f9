package io.heddle.differential;

import static java.util.concurrent.TimeUnit.HOURS;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import io.heddle.HeddleQueue;
import io.heddle.HeddleScheduledExecutor;
import java.util.SplittableRandom;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;

/** A configuration that both the JDK and Heddle can build. */
record Setup(Kind kind, int core, int maximum, int capacity) {
    enum Kind {
        /** The JDK's pool on a {@code LinkedBlockingQueue}, and Heddle's on a {@code HeddleQueue}. */
        USUAL_QUEUE,
        ARRAY_QUEUE,
        SYNCHRONOUS_QUEUE,
        CACHED,
        SCHEDULER
    }

    static Setup random(Kind kind, SplittableRandom random) {
        int maximum = random.nextInt(1, 5);
        return new Setup(
                kind, random.nextInt(kind == Kind.SCHEDULER ? 1 : 0, maximum + 1), maximum, random.nextInt(1, 6));
    }

    ThreadPoolExecutor jdk(ThreadFactory threads) {
        return switch (kind) {
            case CACHED -> (ThreadPoolExecutor) Executors.newCachedThreadPool(threads);
            case SCHEDULER -> new ScheduledThreadPoolExecutor(core, threads);
            default ->
                new ThreadPoolExecutor(core, maximum, 1, HOURS, queue(new LinkedBlockingQueue<>(capacity)), threads);
        };
    }

    ThreadPoolExecutor heddle(ThreadFactory threads) {
        return switch (kind) {
            case CACHED -> (ThreadPoolExecutor) HeddleExecutors.newCachedThreadPool(threads);
            case SCHEDULER -> new HeddleScheduledExecutor(core, threads);
            default -> new HeddleExecutor(core, maximum, 1, HOURS, queue(new HeddleQueue<>(capacity)), threads);
        };
    }

    private BlockingQueue<Runnable> queue(BlockingQueue<Runnable> usual) {
        return switch (kind) {
            case ARRAY_QUEUE -> new ArrayBlockingQueue<>(capacity);
            case SYNCHRONOUS_QUEUE -> new SynchronousQueue<>();
            default -> usual;
        };
    }
}
