package io.heddle.internal.lane;

import io.heddle.HeddleExecutor;
import io.heddle.Lane;
import io.heddle.Share;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/** Fills the heap with tasks that wait for one key, or for a tenant's one thread, and then lets them run. */
public final class FullBacklogProgram {
    private static long ran;
    private static volatile long ranInOrder;

    private FullBacklogProgram() {}

    private record Numbered(long number) implements Runnable {
        @Override
        public void run() {
            if (number == ran) {
                ranInOrder = ++ran;
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        HeddleExecutor pool = HeddleExecutor.builder("backlog")
                .threads(2)
                .queueCapacity(Integer.MAX_VALUE)
                .otherTenants(Share.ofWeight(1).withMaxThreads(1))
                .build();
        Lane lane =
                args[0].equals("key") ? pool.lane().inOrder("key") : pool.lane().tenant("acme");
        long accepted = 0;
        // The first round loads what the second needs.
        for (long limit : new long[] {1_000, Long.MAX_VALUE}) {
            var gate = new Semaphore(0);
            lane.execute(gate::acquireUninterruptibly);
            try {
                for (; accepted < limit; accepted++) {
                    lane.execute(new Numbered(accepted));
                }
            } catch (OutOfMemoryError heapIsFull) {
                // That was the aim.
            }
            gate.release();
            do {
                LockSupport.parkNanos(1_000_000);
            } while (ranInOrder < accepted);
        }
        pool.shutdown();
        System.out.println("every task ran in order");
    }
}
