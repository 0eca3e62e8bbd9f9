package io.heddle.jmh;

import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A real server with 200 request threads under {@code wrk}, which must be installed. JMH's own score means nothing. */
@Fork(jvmArgsAppend = {"-Dsun.net.httpserver.nodelay=true", "-Dsun.net.httpserver.maxIdleConnections=1000"})
@Warmup(iterations = 3, time = 1, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 1, timeUnit = TimeUnit.MILLISECONDS)
@OutputTimeUnit(TimeUnit.SECONDS)
public class ServerUnderLoad extends ExecutorBenchmark {
    private static final int THREADS = 200;

    @Param
    public Engine pool;

    @Param
    public Server server;

    private Server.Running running;

    /** An iteration's total of the rates of its rounds. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        public double requestsPerSecond;
    }

    @Override
    ExecutorService newExecutor(int workers) throws Exception {
        ExecutorService started = Pool.valueOf(pool.name()).start(workers);
        running = server.start(started);
        // Among 200 busy threads the compiler would get too little time, so it starts on a few connections.
        Wrk.run(running.port(), 4, 5);
        return started;
    }

    @Override
    void beforeShutdown() throws Exception {
        running.stop().close();
    }

    @Benchmark
    @Workload(
            title = "200 threads, 200 connections from `wrk`",
            workers = THREADS,
            metrics = {Metric.REQUESTS, Metric.TAIL},
            headline = "Server under wrk")
    public void requests(Percentiles percentiles, Counters counters) throws IOException, InterruptedException {
        Wrk measured = Wrk.run(running.port(), THREADS, 1);
        counters.requestsPerSecond += measured.requestsPerSecond();
        percentiles.addRound(measured.medianNanos(), measured.tailNanos());
    }
}
