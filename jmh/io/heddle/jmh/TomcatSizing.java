package io.heddle.jmh;

import io.heddle.HeddleExecutor;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import org.apache.catalina.LifecycleException;
import org.apache.tomcat.util.threads.TaskThreadFactory;
import org.apache.tomcat.util.threads.VirtualThreadExecutor;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Tomcat on a pool that sizes itself, and on virtual threads, against its stock pool of 200. It needs {@code wrk} and
 * {@linkplain Postgres PostgreSQL}. JMH's own score means nothing, and the table's column for the JDK is the stock pool.
 *
 * <p>As in {@link ServerLatency}, every fork has two servers, and a ratio comes from pairs of rounds.
 */
@Fork(1)
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 0)
@Measurement(iterations = 6)
@OutputTimeUnit(TimeUnit.SECONDS)
public class TomcatSizing extends SuiteDefaults {
    private static final int MAX_THREADS = 200;
    private static final int CONNECTIONS = 400;
    private static final int FEW_CONNECTIONS = 4;
    private static final int SETTLING_SECONDS = 3;
    private static final Duration COMPUTATION = Duration.ofNanos(500_000);
    private static final Duration SHORT_COMPUTATION = Duration.ofNanos(200_000);
    private static final Duration WAIT = Duration.ofMillis(10);
    private static final Duration DOWNSTREAM_LATENCY = Duration.ofMillis(4);
    private static final double DOWNSTREAM_CAPACITY = 24;
    private static final long QUIET_MILLIS = 10;

    /** What races against the stock pool. */
    public enum Rival implements Peer {
        /** As with {@code heddle.tomcat.self-sizing=true}. */
        HEDDLE,
        /** As with {@code spring.threads.virtual.enabled=true}. */
        VIRTUAL;

        @Override
        public boolean isAvailable() {
            return this != VIRTUAL || Pool.VIRTUAL.isAvailable();
        }
    }

    /** What a request does before it is answered. */
    public enum Page {
        /** Computes for 500 microseconds, if it has a core to itself, as {@link ServiceLoad#CPU} does. */
        CPU,

        /** Computes for 200 microseconds. */
        SHORT_CPU,
        /** Waits for 4 milliseconds, times (n / 24) ^ 1.5 if it makes n concurrent calls and n is above 24. */
        DOWNSTREAM,
        /** Waits for 10 milliseconds. */
        WAITING,
        /** Runs the query of {@link OrdersDatabase}. */
        POSTGRES
    }

    @Param
    public Rival pool;

    @Param
    public Page page;

    /** The length of a round. A request that outlasts its round is not counted, so a short one hides the tail. */
    @Param("3")
    public int seconds;

    private final AtomicInteger downstreamCalls = new AtomicInteger();
    private final LongAdder begun = new LongAdder();
    private final LongAdder ended = new LongAdder();
    private volatile Runnable work = () -> {};
    private @Nullable OrdersDatabase database;
    private ExecutorService executor;
    private Server.Running stock;
    private Server.Running rival;
    private boolean rivalFirst;

    @Setup
    public void startServers() throws Exception {
        Runnable realWork = switch (page) {
            case CPU -> CpuWork.lasting(COMPUTATION);
            case SHORT_CPU -> CpuWork.lasting(SHORT_COMPUTATION);
            case DOWNSTREAM -> this::callDownstream;
            case WAITING -> () -> waitFor(WAIT.toNanos());
            case POSTGRES -> {
                database = new OrdersDatabase();
                yield database::query;
            }
        };
        executor = switch (pool) {
            case HEDDLE -> selfSizingPool();
            case VIRTUAL -> new VirtualThreadExecutor("tomcat-handler-");
        };
        stock = serveOn(null);
        rival = serveOn(executor);
        // Slow requests would take too long to warm the code, and busy threads would leave the compiler no time.
        warmUp(FEW_CONNECTIONS);
        work = realWork;
        warmUp(FEW_CONNECTIONS);
        warmUp(CONNECTIONS);
    }

    private static HeddleExecutor selfSizingPool() {
        HeddleExecutor heddle = HeddleExecutor.builder("requests")
                .selfSizing(MAX_THREADS)
                .queueCapacity(Integer.MAX_VALUE)
                .threadFactory(new TaskThreadFactory("requests-exec-", true, Thread.NORM_PRIORITY))
                .build();
        heddle.setKeepAliveTime(1, TimeUnit.MINUTES);
        heddle.prestartAllCoreThreads();
        return heddle;
    }

    private Server.Running serveOn(@Nullable ExecutorService threads) throws LifecycleException {
        return Server.startTomcat(threads, () -> {
            begun.increment();
            try {
                work.run();
            } finally {
                ended.increment();
            }
        });
    }

    private void warmUp(int connections) throws IOException, InterruptedException {
        for (Server.Running server : List.of(rival, stock)) {
            load(server, connections, 1);
        }
    }

    private void callDownstream() {
        double crowding = Math.max(downstreamCalls.incrementAndGet() / DOWNSTREAM_CAPACITY, 1);
        waitFor((long) (DOWNSTREAM_LATENCY.toNanos() * Math.pow(crowding, 1.5)));
        downstreamCalls.decrementAndGet();
    }

    /** A pool may leave its worker a permit, which would end a single park at once. */
    private static void waitFor(long nanos) {
        long deadline = System.nanoTime() + nanos;
        for (long left = nanos; left > 0; left = deadline - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }

    @TearDown
    public void stopServers() throws Exception {
        stock.stop().close();
        rival.stop().close();
        executor.shutdown();
        Termination.await(executor);
        if (database != null) {
            database.close();
        }
    }

    /** The order alternates, so the rival has two rounds in a row. Heddle gets its time to settle before each such two. */
    @Benchmark
    @Workload(
            title = "Tomcat against its stock pool, 400 connections from `wrk`",
            metrics = {Metric.REQUESTS, Metric.TAIL})
    public void requests(ServerLatency.Counters counters) throws IOException, InterruptedException {
        Wrk first = load(rivalFirst ? rival : stock, CONNECTIONS, seconds);
        if (!rivalFirst && pool == Rival.HEDDLE) {
            load(rival, CONNECTIONS, SETTLING_SECONDS);
        }
        Wrk second = load(rivalFirst ? stock : rival, CONNECTIONS, seconds);
        counters.set(rivalFirst ? first : second, rivalFirst ? second : first);
        rivalFirst = !rivalFirst;
    }

    /** Also waits for the requests that {@code wrk} abandoned, which would slow the next round. */
    private Wrk load(Server.Running server, int connections, int length) throws IOException, InterruptedException {
        Wrk measured = Wrk.run(server.port(), connections, length);
        long endedBefore;
        do {
            endedBefore = ended.sum();
            Thread.sleep(QUIET_MILLIS);
        } while (begun.sum() != endedBefore);
        return measured;
    }
}
