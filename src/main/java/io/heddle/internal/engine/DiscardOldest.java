package io.heddle.internal.engine;

import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.task.PoolTask;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;

/** Carries out the JDK's {@code DiscardOldestPolicy} in a running pool, and cancels the futures that it drops. */
public class DiscardOldest {
    private final PoolState state;
    private final WorkQueue queue;
    private final Admission admission;
    private final Lifecycle lifecycle;

    public DiscardOldest(PoolState state, WorkQueue queue, Admission admission, Lifecycle lifecycle) {
        this.state = state;
        this.queue = queue;
        this.admission = admission;
        this.lifecycle = lifecycle;
    }

    /** Drops the oldest queued tasks until the entry is admitted. If there is none to drop, it drops the entry. */
    void makeRoomFor(Runnable entry) {
        while (admission.tryAdmit(entry) != Verdict.ADMITTED) {
            // In a queue of capacity 0, each task is already being handed to a worker and must not be dropped.
            Runnable oldest = state.isRunning() && queue.capacity() > 0 ? queue.pollToDiscard(entry) : null;
            if (oldest == null) {
                if (admission.tryAdmit(entry) != Verdict.ADMITTED) {
                    PoolTask.abandon(entry);
                }
                return;
            }
            PoolTask.abandonQuietly(oldest);
            lifecycle.workMayBeOver();
        }
    }

    /**
     * Drops the oldest tasks until the queue has room, and tells whether it dropped any. A queue whose capacity was
     * lowered may be far over it, and a nested call to {@code execute} for each drop would overflow the stack.
     */
    final boolean discardUntilRoom() {
        BlockingQueue<Runnable> entries = queue.view();
        boolean discarded = false;
        int size = entries.size();
        for (Runnable oldest = entries.poll(); oldest != null; oldest = entries.poll()) {
            PoolTask.abandonQuietly(oldest);
            discarded = true;
            int before = size;
            size = entries.size();
            if (size == 0 || size >= before || entries.remainingCapacity() > 0) {
                break;
            }
        }
        lifecycle.workMayBeOver();
        return discarded;
    }

    /** Makes the second attempt through the pool's own {@code execute}, so that a subclass sees it as in the JDK. */
    public static final class ThroughExecute extends DiscardOldest {
        private final Executor pool;

        public ThroughExecute(
                Executor pool, PoolState state, WorkQueue queue, Admission admission, Lifecycle lifecycle) {
            super(state, queue, admission, lifecycle);
            this.pool = pool;
        }

        @Override
        void makeRoomFor(Runnable entry) {
            if (discardUntilRoom()) {
                pool.execute(entry);
            } else {
                super.makeRoomFor(entry);
            }
        }
    }
}
