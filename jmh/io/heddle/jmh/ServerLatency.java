package io.heddle.jmh;

import io.heddle.HeddleExecutors;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The latency of a real server whose handlers work, under {@code wrk}, which must be installed. JMH's own score means
 * nothing.
 *
 * <p>A machine's speed drifts by more than the pools differ. So every fork has two servers, one on the JDK's pool and
 * one on its rival, and an iteration loads one after the other. A ratio and its error come from those pairs of rounds.
 */
@Fork(
        value = 2,
        jvmArgsAppend = {"-Dsun.net.httpserver.nodelay=true", "-Dsun.net.httpserver.maxIdleConnections=1000"})
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 1)
@Measurement(iterations = 6)
@OutputTimeUnit(TimeUnit.SECONDS)
public class ServerLatency extends SuiteDefaults {
    private static final int CONNECTIONS = 190;
    private static final int FEW_CONNECTIONS = 4;
    private static final Duration COMPUTATION = Duration.ofNanos(200_000);
    private static final Duration WAIT = Duration.ofMillis(2);
    private static final long QUIET_MILLIS = 10;

    /** The fixed pools to race against the JDK's. */
    public enum Rival implements Peer {
        HEDDLE,
        /** Shows how far apart two equal pools come out. */
        JDK_AGAIN
    }

    /** What a request does before it is answered. */
    public enum Handler {
        /** Computes for 200 microseconds, if it has a core to itself. */
        CPU,
        /** Waits for 2 milliseconds. */
        WAITING,
        BOTH
    }

    /** One round of the rival, and one of the JDK's pool as its {@linkplain Run#baseline baseline}. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        public long rounds;
        public double requestsPerSecond;
        public long medianNanos;
        public long tailNanos;
        public long farTailNanos;
        public double requestsPerSecondOfBaseline;
        public long medianNanosOfBaseline;
        public long tailNanosOfBaseline;
        public long farTailNanosOfBaseline;

        void set(Wrk rival, Wrk baseline) {
            rounds = 1;
            requestsPerSecond = rival.requestsPerSecond();
            medianNanos = rival.medianNanos();
            tailNanos = rival.tailNanos();
            farTailNanos = rival.farTailNanos();
            requestsPerSecondOfBaseline = baseline.requestsPerSecond();
            medianNanosOfBaseline = baseline.medianNanos();
            tailNanosOfBaseline = baseline.tailNanos();
            farTailNanosOfBaseline = baseline.farTailNanos();
        }
    }

    @Param
    public Rival pool;

    @Param({"2", "16", "200"})
    public int threads;

    @Param
    public Handler handler;

    /** The length of a round. */
    @Param("1")
    public int seconds;

    private CpuWork computation;
    private Site baseline;
    private Site rival;
    private boolean rivalFirst;
    private volatile boolean working;

    @Setup
    public void startServers() throws IOException, InterruptedException {
        computation = CpuWork.lasting(COMPUTATION);
        baseline = serveOn(Executors.newFixedThreadPool(threads));
        rival = serveOn(
                switch (pool) {
                    case HEDDLE -> HeddleExecutors.newFixedThreadPool(threads);
                    case JDK_AGAIN -> Executors.newFixedThreadPool(threads);
                });
        // Slow requests would take too long to warm the code, and busy threads would leave the compiler no time.
        for (int connections : List.of(FEW_CONNECTIONS, CONNECTIONS)) {
            baseline.load(connections, 1);
            rival.load(connections, 1);
        }
        working = true;
    }

    private Site serveOn(ExecutorService executor) throws IOException {
        return new Site((ThreadPoolExecutor) executor, Server.startHttpServer(executor, this::handle));
    }

    private void handle() {
        if (working && handler != Handler.WAITING) {
            computation.run();
        }
        if (working && handler != Handler.CPU) {
            // A pool may leave its worker a permit, which would end a single park at once.
            long deadline = System.nanoTime() + WAIT.toNanos();
            for (long left = WAIT.toNanos(); left > 0; left = deadline - System.nanoTime()) {
                LockSupport.parkNanos(left);
            }
        }
    }

    @TearDown
    public void stopServers() throws Exception {
        baseline.stop();
        rival.stop();
    }

    @Benchmark
    @Workload(
            title = "`HttpServer`, 190 connections from `wrk`",
            metrics = {Metric.REQUESTS, Metric.MEDIAN, Metric.TAIL, Metric.FAR_TAIL})
    public void requests(Counters counters) throws IOException, InterruptedException {
        rivalFirst = !rivalFirst;
        Wrk first = (rivalFirst ? rival : baseline).load(CONNECTIONS, seconds);
        Wrk second = (rivalFirst ? baseline : rival).load(CONNECTIONS, seconds);
        counters.set(rivalFirst ? first : second, rivalFirst ? second : first);
    }

    /** A server and its pool. */
    private record Site(ThreadPoolExecutor executor, Server.Running server) {
        /** Also waits for the requests that {@code wrk} abandoned, which would slow the next round. */
        Wrk load(int connections, int seconds) throws IOException, InterruptedException {
            Wrk measured = Wrk.run(server.port(), connections, seconds);
            do {
                Thread.sleep(QUIET_MILLIS);
            } while (!executor.getQueue().isEmpty() || executor.getActiveCount() > 0);
            return measured;
        }

        void stop() throws Exception {
            server.stop().close();
            executor.shutdown();
            Termination.await(executor);
        }
    }
}
