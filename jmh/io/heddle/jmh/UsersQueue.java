package io.heddle.jmh;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/** What the engine costs without its queue: both pools run over a {@link LinkedBlockingQueue}. */
@Warmup(iterations = 2, time = 1)
public class UsersQueue extends ExecutorBenchmark {
    @Param
    public Engine pool;

    @Override
    ExecutorService newExecutor(int workers) {
        return pool.start(workers, new LinkedBlockingQueue<>());
    }

    @Benchmark
    @OperationsPerInvocation(TinyTaskProducer.TASKS)
    @Workload(title = "Tiny tasks, own `LinkedBlockingQueue`, 1 producer, 2 workers", workers = 2)
    public void tinyTasks(TinyTaskProducer producer) throws InterruptedException {
        producer.batch.runOn(executor);
    }
}
