package io.heddle.jmh;

import java.time.Duration;
import java.util.stream.LongStream;
import org.openjdk.jmh.infra.Blackhole;

/** A fixed amount of computation, sized on this machine to take a given time. */
record CpuWork(long tokens) implements Runnable {
    private static final int TRIALS = 1_000;
    private static final int CALLS_PER_TRIAL = 50;
    private static final int TOKENS_PER_CALL = 1_000;

    /** Goes by the fastest of many short trials, so that neither warm-up nor a busy machine changes the amount. */
    static CpuWork lasting(Duration duration) {
        long fastestNanos =
                LongStream.generate(CpuWork::timeTrial).limit(TRIALS).min().orElseThrow();
        return new CpuWork(duration.toNanos() * CALLS_PER_TRIAL * TOKENS_PER_CALL / fastestNanos);
    }

    private static long timeTrial() {
        long start = System.nanoTime();
        for (int i = 0; i < CALLS_PER_TRIAL; i++) {
            Blackhole.consumeCPU(TOKENS_PER_CALL);
        }
        return System.nanoTime() - start;
    }

    @Override
    public void run() {
        Blackhole.consumeCPU(tokens);
    }
}
