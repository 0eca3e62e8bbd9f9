package io.heddle.jmh;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The ways to make a pool: the JDK's, Heddle's drop-in for it, and Heddle's builder. */
public enum Maker implements Peer {
    JDK,
    HEDDLE,
    HEDDLE_BUILDER;

    /** Makes a fixed pool that refuses tasks in its default way. */
    ThreadPoolExecutor fixed(int workers, int capacity, ThreadFactory threads) {
        return switch (this) {
            case JDK ->
                new ThreadPoolExecutor(
                        workers, workers, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(capacity), threads);
            case HEDDLE ->
                new HeddleExecutor(workers, workers, 0, TimeUnit.SECONDS, new HeddleQueue<>(capacity), threads);
            case HEDDLE_BUILDER ->
                HeddleExecutor.builder("benchmark")
                        .threads(workers)
                        .queueCapacity(capacity)
                        .threadFactory(threads)
                        .build();
        };
    }
}
