package io.heddle.jmh;

import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Warmup;

/** Tasks that resubmit themselves, as the stages of asynchronous code do: the workers are the producers. */
@OperationsPerInvocation(Chains.TASKS)
@Warmup(iterations = 5, time = 400, timeUnit = TimeUnit.MILLISECONDS)
public class Chains extends PoolBenchmark {
    static final int TASKS = 32_000;
    private static final int CHAINS = 64;

    /** Keeps the chains' counters 128 bytes apart, so that no two share a cache line. */
    private static final int SPACING = 32;

    private final int[] linksLeft = new int[(CHAINS + 1) * SPACING];
    private final List<Chain> chains = IntStream.rangeClosed(1, CHAINS)
            .mapToObj(number -> new Chain(number * SPACING))
            .toList();
    private final Semaphore finished = new Semaphore(0);

    @Benchmark
    @Workload(
            title = "64 chains of tasks that resubmit themselves, 8 workers",
            headline = "Tasks that resubmit themselves",
            workers = 8)
    public void resubmit() throws InterruptedException {
        run(CHAINS);
    }

    @Benchmark
    @Workload(title = "1 chain, 2 workers", workers = 2)
    public void oneOnFew() throws InterruptedException {
        run(1);
    }

    @Benchmark
    @Workload(title = "2 chains, 2 workers", workers = 2)
    public void twoOnFew() throws InterruptedException {
        run(2);
    }

    @Benchmark
    @Workload(title = "64 chains, 2 workers", workers = 2)
    public void manyOnFew() throws InterruptedException {
        run(64);
    }

    @Benchmark
    @Workload(title = "1 chain, 64 workers", workers = 64)
    public void oneOnMany() throws InterruptedException {
        run(1);
    }

    @Benchmark
    @Workload(title = "64 chains, 64 workers", workers = 64)
    public void manyOnMany() throws InterruptedException {
        run(64);
    }

    private void run(int count) throws InterruptedException {
        for (Chain chain : chains.subList(0, count)) {
            chain.start(TASKS / count);
        }
        finished.acquire(count);
    }

    private final class Chain implements Runnable {
        private final int counter;

        Chain(int counter) {
            this.counter = counter;
        }

        void start(int links) {
            linksLeft[counter] = links;
            executor.execute(this);
        }

        @Override
        public void run() {
            if (--linksLeft[counter] > 0) {
                executor.execute(this);
            } else {
                finished.release();
            }
        }
    }
}
