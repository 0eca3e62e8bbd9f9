package io.heddle.jmh;

import io.heddle.HeddleExecutor;
import io.heddle.Lane;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;

/** What each option of a lane costs on a flood of empty tasks. The JDK's pool has none of them, and only runs the tasks. */
@OperationsPerInvocation(TinyTaskProducer.TASKS)
public class LaneCost extends ExecutorBenchmark {
    private static final int TENANTS = 8;

    /** The pools that are compared. */
    public enum Host implements Peer {
        JDK,
        HEDDLE_BUILDER
    }

    /** How the tasks are submitted. */
    public enum Way {
        /** To the pool itself, after {@code lane()} has been called. */
        PLAIN,

        /** For a future, which the JDK's pool gets from {@code runAsync}. */
        FUTURE,
        TENANTS,
        PRIORITY,
        DEADLINE
    }

    @Param
    public Host pool;

    @Param
    public Way way;

    private Executor entrance;
    private int turn;

    @Override
    ExecutorService newExecutor(int workers) {
        if (pool == Host.JDK) {
            ExecutorService jdk = Executors.newFixedThreadPool(workers);
            entrance = way == Way.FUTURE ? task -> CompletableFuture.runAsync(task, jdk) : jdk;
            return jdk;
        }
        HeddleExecutor heddle = HeddleExecutor.builder("benchmark")
                .threads(workers)
                .queueCapacity(Integer.MAX_VALUE)
                .build();
        Lane lane = heddle.lane();
        Lane[] tenants = IntStream.range(0, TENANTS)
                .mapToObj(number -> lane.tenant("tenant " + number))
                .toArray(Lane[]::new);
        entrance = switch (way) {
            case PLAIN -> heddle;
            case FUTURE -> lane::run;
            case TENANTS -> task -> tenants[turn++ & (TENANTS - 1)].execute(task);
            case PRIORITY -> lane.priority(1);
            case DEADLINE -> lane.deadline(Duration.ofMinutes(1));
        };
        return heddle;
    }

    @Benchmark
    @Workload(title = "Tiny tasks in a pool that has lanes, 1 producer, 2 workers", workers = 2)
    public void oneProducer(TinyTaskProducer producer) throws InterruptedException {
        producer.batch.runOn(entrance);
    }
}
