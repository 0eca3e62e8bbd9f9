package io.heddle.jmh;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Divide and conquer without waiting: each task submits two, and the second of them to end reports for their parent. */
public class TaskTree extends FloodBenchmark {
    private static final int LEVELS = 16;

    private final Semaphore finished = new Semaphore(0);

    @Benchmark
    @OperationsPerInvocation((1 << LEVELS) - 1)
    @Workload(title = "A tree of 65,535 tasks that each submit two, 8 workers", workers = 8)
    public void split() throws InterruptedException {
        executor.execute(new Node(null, LEVELS));
        finished.acquire();
    }

    /** Its value is how many of its children have ended. */
    @SuppressWarnings("serial") // Never serialized.
    private final class Node extends AtomicInteger implements Runnable {
        private final Node parent;
        private final int levels;

        Node(Node parent, int levels) {
            this.parent = parent;
            this.levels = levels;
        }

        @Override
        public void run() {
            if (levels > 1) {
                executor.execute(new Node(this, levels - 1));
                executor.execute(new Node(this, levels - 1));
                return;
            }
            Node ancestor = parent;
            while (ancestor != null && ancestor.incrementAndGet() == 2) {
                ancestor = ancestor.parent;
            }
            if (ancestor == null) {
                finished.release();
            }
        }
    }
}
