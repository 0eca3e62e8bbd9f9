package io.heddle.internal.engine;

import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.GuardedBy;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The line in which submitters wait for a full pool to have room. Only the first in line tries to submit, so they are
 * served in order. The others sleep until their turn or their time limit.
 *
 * <p>A wake-up must not be lost between a failed attempt and parking. So the first submitter clears its
 * {@code signalled} flag, tries, and parks only if the flag is still clear, while a worker makes room and then sets the
 * flag. Room can also appear with no signal: a {@code SynchronousQueue} has room only once a worker waits in it, and
 * user code may drain a queue. So the first submitter also retries on its own, at growing intervals.
 */
public final class BlockedSubmitters {
    private static final long FIRST_RETRY_NANOS = 50_000;
    private static final long LONGEST_RETRY_NANOS = 100_000_000;

    /**
     * If new submitters always had to join the line, it would never clear, and they would sleep even with the queue
     * empty. So they may go ahead until the first in line has waited this long.
     */
    private static final long OVERTAKING_NANOS = 1_000_000;

    private static final class Submitter {
        final Thread thread = Thread.currentThread();
        final long since;
        volatile boolean signalled;

        // Guarded by the line's monitor.
        @Nullable
        Submitter ahead;

        @Nullable
        Submitter behind;

        Submitter(long since) {
            this.since = since;
        }
    }

    private final Parker parker = Parker.system;

    /** Written under the monitor. */
    private volatile @Nullable Submitter first;

    @GuardedBy("this")
    private @Nullable Submitter last;

    /** Tells the first in line, if there is one, to try again. */
    public void signal() {
        Submitter submitter = first;
        if (submitter != null && !submitter.signalled) {
            submitter.signalled = true;
            parker.unpark(submitter.thread);
        }
    }

    /** Tells whether the first in line has waited so long that other submitters may no longer go ahead of it. */
    public boolean isRoomReserved() {
        Submitter submitter = first;
        return submitter != null
                && submitter.thread != Thread.currentThread()
                && parker.nanoTime() - submitter.since > OVERTAKING_NANOS;
    }

    /** Waits its turn, and repeats the attempt until it succeeds, the time is up or the pool is shut down. */
    boolean await(BooleanSupplier attempt, PoolState state, long nanos) throws InterruptedException {
        long deadline = parker.deadline(nanos);
        Submitter me = new Submitter(parker.nanoTime());
        join(me);
        try {
            long retry = FIRST_RETRY_NANOS;
            while (true) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                me.signalled = false;
                boolean isFirst = first == me;
                if (isFirst && attempt.getAsBoolean()) {
                    return true;
                }
                long remaining = parker.remaining(nanos, deadline);
                if (remaining <= 0 || !state.isRunning()) {
                    return false;
                }
                if (!me.signalled) {
                    parker.park(this, isFirst ? Math.min(retry, remaining) : remaining);
                }
                retry = isFirst ? Math.min(2 * retry, LONGEST_RETRY_NANOS) : retry;
            }
        } finally {
            leave(me);
            // The room or the shutdown that ended this wait may end the next submitter's too.
            signal();
        }
    }

    private synchronized void join(Submitter submitter) {
        submitter.ahead = last;
        if (last == null) {
            first = submitter;
        } else {
            last.behind = submitter;
        }
        last = submitter;
    }

    private synchronized void leave(Submitter submitter) {
        Submitter ahead = submitter.ahead;
        Submitter behind = submitter.behind;
        if (behind == null) {
            last = ahead;
        } else {
            behind.ahead = ahead;
        }
        if (ahead == null) {
            first = behind;
        } else {
            ahead.behind = behind;
        }
    }
}
