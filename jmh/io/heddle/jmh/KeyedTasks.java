package io.heddle.jmh;

import com.google.common.util.concurrent.MoreExecutors;
import io.heddle.HeddleExecutor;
import io.heddle.Lane;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;
import org.threadly.concurrent.wrapper.KeyDistributedExecutor;

/** Floods of empty tasks that must run in order by key. Each producer goes round all the keys. */
@OperationsPerInvocation(TinyTaskProducer.TASKS)
@Warmup(iterations = 6, time = 1) // The compiler gets little time while the producers keep every core busy.
public class KeyedTasks extends ExecutorBenchmark {
    /** The other two run on the JDK's fixed pool. */
    public enum Orderer implements Peer {
        /** With Guava's sequential executor for each key, in a map that never forgets one. */
        JDK,
        THREADLY,
        HEDDLE
    }

    /** One producer's batch, and its place among the keys. */
    @State(Scope.Thread)
    public static class Producer {
        final Batch batch = Batch.ofTinyTasks(TinyTaskProducer.TASKS);
        int nextKey;
    }

    @Param
    public Orderer pool;

    @Param({"1", "16", "1000", "1000000"})
    public int keys;

    private Integer[] boxedKeys;
    private BiConsumer<Object, Runnable> inOrder;

    @Override
    ExecutorService newExecutor(int workers) {
        boxedKeys = IntStream.range(0, keys).boxed().toArray(Integer[]::new);
        if (pool == Orderer.HEDDLE) {
            HeddleExecutor heddle = HeddleExecutor.builder("benchmark")
                    .threads(workers)
                    .queueCapacity(Integer.MAX_VALUE)
                    .build();
            Lane lane = heddle.lane();
            inOrder = (key, task) -> lane.inOrder(key).execute(task);
            return heddle;
        }
        ExecutorService jdk = Executors.newFixedThreadPool(workers);
        if (pool == Orderer.THREADLY) {
            inOrder = new KeyDistributedExecutor(jdk)::execute;
        } else {
            Map<Object, Executor> byKey = new ConcurrentHashMap<>();
            inOrder = (key, task) -> byKey.computeIfAbsent(key, absent -> MoreExecutors.newSequentialExecutor(jdk))
                    .execute(task);
        }
        return jdk;
    }

    private void runBatch(Producer producer) throws InterruptedException {
        producer.batch.runOn(task -> {
            int key = producer.nextKey;
            producer.nextKey = key + 1 == keys ? 0 : key + 1;
            inOrder.accept(boxedKeys[key], task);
        });
    }

    @Benchmark
    @Workload(title = "Tiny keyed tasks, 1 producer, 2 workers", workers = 2)
    public void oneProducer(Producer producer) throws InterruptedException {
        runBatch(producer);
    }

    @Benchmark
    @Threads(4)
    @Workload(title = "Tiny keyed tasks, 4 producers, 8 workers", workers = 8)
    public void manyProducers(Producer producer) throws InterruptedException {
        runBatch(producer);
    }
}
