package io.heddle.exhaustion;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * The canary, which each search must catch. It is sound until memory or stack runs out. But it keeps a record of each
 * task once that is queued, so a call may throw though its task will run. It cancels a future whose start it
 * cannot record. And it initializes a class at shutdown.
 */
final class FaultyPool extends ThreadPoolExecutor {
    private final ArrayList<long[]> records = new ArrayList<>(0);

    private volatile long[] lastStart;

    FaultyPool() {
        super(1, 1, 0, SECONDS, new LinkedBlockingQueue<>());
    }

    @Override
    public void execute(Runnable task) {
        // Makes sure of enough stack for the JDK's part, whose own faults would be found first.
        descend(60);
        super.execute(task);
        keepRecord(100);
    }

    private void keepRecord(int calls) {
        if (calls > 0) {
            keepRecord(calls - 1);
        } else {
            // No frame of this class is instrumented, so only a failure inside the JDK's list shows this fault.
            records.add(new long[64]);
            records.trimToSize();
        }
    }

    @Override
    protected void beforeExecute(Thread thread, Runnable task) {
        try {
            lastStart = new long[lastStart == null ? 4_096 : lastStart.length];
        } catch (OutOfMemoryError full) {
            if (task instanceof Future<?> future) {
                future.cancel(false);
            }
        }
    }

    @Override
    public void shutdown() {
        if (LateClass.DEPTH > 0) {
            super.shutdown();
        }
    }

    private static int descend(int calls) {
        return calls == 0 ? 0 : 1 + descend(calls - 1);
    }

    private static final class LateClass {
        static final int DEPTH = descend(400);
    }
}
