package io.heddle.jmh;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;

/** Tasks that each resubmit themselves a given number of times. */
final class ChainSet {
    /** Keeps the chains' counters 128 bytes apart, so that no two share a cache line. */
    private static final int SPACING = 32;

    private final int[] linksLeft;
    private final List<Chain> chains;
    private final Semaphore finished = new Semaphore(0);
    private final Executor executor;

    ChainSet(int mostChains, Executor executor) {
        this.executor = executor;
        linksLeft = new int[(mostChains + 1) * SPACING];
        chains = IntStream.rangeClosed(1, mostChains)
                .mapToObj(number -> new Chain(number * SPACING))
                .toList();
    }

    void run(int count, int links) throws InterruptedException {
        for (Chain chain : chains.subList(0, count)) {
            linksLeft[chain.counter] = links;
            executor.execute(chain);
        }
        finished.acquire(count);
    }

    private final class Chain implements Runnable {
        private final int counter;

        Chain(int counter) {
            this.counter = counter;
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
