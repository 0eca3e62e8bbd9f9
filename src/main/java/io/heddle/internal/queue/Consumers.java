package io.heddle.internal.queue;

import io.heddle.internal.sync.Parker;
import io.heddle.internal.sync.ShortPark;
import io.heddle.internal.sync.Spinner;
import io.heddle.internal.sync.Waiters;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How a thread waits for an element of a {@link SegmentList}. It follows the rule of {@link Waiters}, with two ways to
 * stay a searcher for a little longer.
 *
 * <p><b>Spinning.</b> When the list is empty, one thread at a time may spin briefly before it sleeps.
 *
 * <p><b>Stepping aside.</b> Consumers that fight over the front are slower together than one is alone. So a thread that
 * loses the race for the front glances at how fast the others are taking elements. If that is about as fast as a
 * contended front can move, there is a <em>flood</em>, and one more consumer could only slow it. The first such thread
 * becomes the <em>watcher</em>: it alternates short parks with glances, and joins in when the flood is over. The others
 * sleep. The watcher stays a searcher, so producers wake nobody, and an element waits for one short park at most after
 * the others have stopped taking. Longer tasks never make a flood until there are more than enough workers on them.
 */
final class Consumers<E> {
    private static final long GLANCE_NANOS = 1_000;
    private static final int LOSSES_PER_GLANCE = 4;

    /** In a flood, elements leave at least this often: about the time that two cache lines take to change cores. */
    private static final long FLOOD_INTERVAL_NANOS = 250;

    private final SegmentList<E> list;
    private final Parker parker;
    private final Waiters waiters;
    private final Spinner spinner;
    private final ShortPark shortPark;
    private final AtomicBoolean spinning = new AtomicBoolean();
    private final AtomicBoolean watching = new AtomicBoolean();

    /** What the latest glance found. Plain, and pairs with nothing: it only decides how soon to glance again. */
    private boolean flooding;

    private final Unattended unattended = new Unattended();

    Consumers(SegmentList<E> list, Parker parker) {
        this.list = list;
        this.parker = parker;
        waiters = Waiters.newestFirst(parker);
        spinner = new Spinner(parker);
        shortPark = new ShortPark(parker);
    }

    /** A class and not two lambdas, since a JVM's first lambda takes longer than making a pool. */
    private final class Unattended implements LongSupplier, BooleanSupplier {
        /** Returns how many elements need a consumer. A watcher clears its flag and then looks, so it is relied on. */
        @Override
        public long getAsLong() {
            return watching.get() || list.isEmpty() ? 0 : list.sizeAtMost();
        }

        /** Tells whether there is an element. */
        @Override
        public boolean getAsBoolean() {
            return !list.isEmpty();
        }
    }

    /** Tells whether a consumer had to be woken. */
    boolean elementAdded() {
        return waiters.wakeOne();
    }

    /** Takes an element, or returns null once the time is up. */
    @Nullable
    E await(long nanos) throws InterruptedException {
        long deadline = parker.deadline(nanos);
        waiters.startSearching();
        try {
            for (boolean lost = isWorthAGlance(); ; lost = false) {
                Object result = lost ? SegmentList.LOST_RACE : list.tryPoll();
                if (result == null && spin(parker.remaining(nanos, deadline))) {
                    result = list.tryPoll();
                }
                if (result != null && result != SegmentList.LOST_RACE) {
                    return list.element(result);
                }
                long remaining = parker.remaining(nanos, deadline);
                if (remaining <= 0) {
                    return list.poll();
                }
                if (result == null) {
                    waiters.sleepUnless(unattended, remaining);
                } else if (shouldStepAside(remaining)) {
                    stepAside(nanos, deadline);
                }
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
            }
        } finally {
            waiters.stopSearching(unattended);
        }
    }

    /** The caller has just failed to get an element. If it lost a race, it glances now and then, and always in a flood. */
    private boolean isWorthAGlance() {
        return (flooding || ThreadLocalRandom.current().nextInt(LOSSES_PER_GLANCE) == 0) && !list.isEmpty();
    }

    /** Returns false if another thread is spinning. */
    private boolean spin(long limitNanos) {
        if (!spinning.compareAndSet(false, true)) {
            return false;
        }
        try {
            spinner.spin(unattended, limitNanos);
            return true;
        } finally {
            spinning.set(false);
        }
    }

    private void stepAside(long nanos, long deadline) {
        if (!watching.compareAndSet(false, true)) {
            waiters.sleepUnless(unattended, parker.remaining(nanos, deadline));
            return;
        }
        try {
            do {
                shortPark.park();
            } while (!Thread.currentThread().isInterrupted() && shouldStepAside(parker.remaining(nanos, deadline)));
        } finally {
            watching.set(false);
        }
    }

    private boolean shouldStepAside(long remainingNanos) {
        return remainingNanos >= ShortPark.LATE_NANOS && parker.maySpin() && shortPark.isShort() && isFlood();
    }

    /** A flood is not over just because the others paused for one glance, to allocate a segment say. */
    private boolean isFlood() {
        boolean found = glance() || (flooding && glance());
        if (found != flooding) {
            flooding = found;
        }
        return found;
    }

    private boolean glance() {
        long front = list.approximateFront();
        long start = parker.nanoTime();
        long elapsed;
        do {
            Thread.onSpinWait();
            elapsed = parker.nanoTime() - start;
        } while (elapsed < GLANCE_NANOS);
        return (list.approximateFront() - front) * FLOOD_INTERVAL_NANOS >= elapsed;
    }
}
