package io.heddle.jmh;

import io.heddle.HeddleExecutor;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;

/** What the engine costs without its queue: both pools run over a {@link LinkedBlockingQueue}. */
public class OwnQueue extends ExecutorBenchmark {
    /** The pools that take any queue. */
    public enum Engine implements Peer {
        JDK,
        HEDDLE
    }

    @Param
    public Engine pool;

    @Override
    ExecutorService newExecutor(int workers) {
        BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
        return switch (pool) {
            case JDK -> new ThreadPoolExecutor(workers, workers, 0, TimeUnit.SECONDS, queue);
            case HEDDLE -> new HeddleExecutor(workers, workers, 0, TimeUnit.SECONDS, queue);
        };
    }

    @Benchmark
    @OperationsPerInvocation(TinyTaskProducer.TASKS)
    @Workload(title = "Tiny tasks, own `LinkedBlockingQueue`, 1 producer, 2 workers", workers = 2)
    public void tinyTasks(TinyTaskProducer producer) throws InterruptedException {
        producer.batch.runOn(executor);
    }
}
