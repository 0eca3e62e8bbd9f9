package io.heddle.jmh;

import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Tasks that resubmit themselves, as the stages of asynchronous code do: the workers are the producers. */
public class Chains extends PoolBenchmark {
    private static final int CHAINS = 64;
    private static final int LINKS = 500;

    /** Keeps the chains' counters 128 bytes apart, so that no two share a cache line. */
    private static final int SPACING = 32;

    private final int[] linksLeft = new int[(CHAINS + 1) * SPACING];
    private final List<Chain> chains = IntStream.rangeClosed(1, CHAINS)
            .mapToObj(number -> new Chain(number * SPACING))
            .toList();
    private final Semaphore finished = new Semaphore(0);

    @Benchmark
    @OperationsPerInvocation(CHAINS * LINKS)
    @Workload(
            title = "64 chains of tasks that resubmit themselves, 8 workers",
            headline = "Tasks that resubmit themselves",
            workers = 8)
    public void resubmit() throws InterruptedException {
        chains.forEach(Chain::start);
        finished.acquire(CHAINS);
    }

    private final class Chain implements Runnable {
        private final int counter;

        Chain(int counter) {
            this.counter = counter;
        }

        void start() {
            linksLeft[counter] = LINKS;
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
