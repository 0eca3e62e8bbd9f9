package io.heddle.jmh;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The pools that take any queue. */
public enum Engine implements Peer {
    JDK,
    HEDDLE;

    ExecutorService start(int workers, BlockingQueue<Runnable> queue) {
        return switch (this) {
            case JDK -> new ThreadPoolExecutor(workers, workers, 0, TimeUnit.SECONDS, queue);
            case HEDDLE -> new HeddleExecutor(workers, workers, 0, TimeUnit.SECONDS, queue);
        };
    }

    ThreadPoolExecutor startCached() {
        return (ThreadPoolExecutor)
                switch (this) {
                    case JDK -> Executors.newCachedThreadPool();
                    case HEDDLE -> HeddleExecutors.newCachedThreadPool();
                };
    }
}
