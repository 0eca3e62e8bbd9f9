package io.heddle.jmh;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** A {@link RoundTrip} while other threads compute on every processor, so that a thread that spins is in the way. */
public class BusyRoundTrip extends PoolBenchmark {
    private static final int TOKENS_BETWEEN_CHECKS = 1_000;

    private final Callable<String> task = () -> "result";
    private List<Thread> rivals;

    @Setup
    public void startRivals() {
        rivals = Stream.generate(() -> new Thread(BusyRoundTrip::computeUntilInterrupted, "rival"))
                .limit(Runtime.getRuntime().availableProcessors())
                .toList();
        rivals.forEach(Thread::start);
    }

    private static void computeUntilInterrupted() {
        while (!Thread.interrupted()) {
            Blackhole.consumeCPU(TOKENS_BETWEEN_CHECKS);
        }
    }

    @Override
    void beforeShutdown() throws InterruptedException {
        for (Thread rival : rivals) {
            rival.interrupt();
            rival.join();
        }
    }

    @Benchmark
    @BenchmarkMode(Mode.AverageTime)
    @Workload(title = "`submit().get()` round trip while other threads keep every core busy, 2 workers", workers = 2)
    public String submitAndGet() throws InterruptedException, ExecutionException {
        return executor.submit(task).get();
    }
}
