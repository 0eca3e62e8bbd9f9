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
 * How a thread waits for an element of a {@link SegmentList}. It follows the protocol of {@link Waiters}, in which a
 * <em>searcher</em> is a waiting thread that is awake and will check the list again without being woken. There are two
 * ways to remain one for a little longer.
 *
 * <p><b>Spinning.</b> When the list is empty, one thread at a time may spin briefly before it sleeps.
 *
 * <p><b>Stepping aside.</b> Consumers that compete for the first element are slower together than one is alone. So a
 * thread that loses that race measures how fast the others are taking elements. If that is about as fast as contention
 * allows, the list is <em>saturated</em>, and one more consumer could only slow it down. The first thread to find this
 * becomes the <em>watcher</em>: it parks briefly and measures again until the rate drops. Any others sleep. The watcher
 * still counts as a searcher, so producers wake nobody, and once the others stop taking, an element waits for one short
 * park at most. Longer tasks cannot saturate the list until more than enough workers are running them.
 */
final class Consumers<E> {
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();
    private static final long MEASUREMENT_NANOS = 1_000;
    private static final int LOSSES_PER_MEASUREMENT = 4;

    /**
     * In a saturated list, elements leave at least this often: about the time to move two cache lines between cores.
     */
    private static final long SATURATED_INTERVAL_NANOS = 250;

    private final SegmentList<E> list;
    private final Parker parker;
    private final Waiters waiters;
    private final LateWakeUps lateWakeUps;
    private final Spinner spinner;
    private final ShortPark shortPark;
    private final AtomicBoolean spinning = new AtomicBoolean();
    private final AtomicBoolean watching = new AtomicBoolean();

    /** The latest measurement's result. Plain, and pairs with nothing: it only decides how soon to measure again. */
    private boolean wasSaturated;

    private final Unattended unattended = new Unattended();

    Consumers(SegmentList<E> list, Parker parker) {
        this.list = list;
        this.parker = parker;
        lateWakeUps = new LateWakeUps(list, parker, PROCESSORS);
        waiters = Waiters.newestFirst(parker, lateWakeUps);
        spinner = new Spinner(parker);
        shortPark = new ShortPark(parker);
    }

    /** A class and not two lambdas, since a JVM's first lambda takes longer than making a pool. */
    private final class Unattended implements LongSupplier, BooleanSupplier {
        /**
         * Returns 1 if an element needs a consumer to be woken, however many do, so that only one is on its way at a time. None
         * does while there is a watcher, which is safe because the watcher checks the list again after it clears its flag.
         */
        @Override
        public long getAsLong() {
            return watching.get() || list.isEmpty() ? 0 : 1;
        }

        /** Tells whether there is an element. */
        @Override
        public boolean getAsBoolean() {
            return !list.isEmpty();
        }
    }

    /** Wakes a consumer unless one is already searching, and tells whether it did. */
    boolean elementAdded() {
        return waiters.wakeOne();
    }

    /** Takes an element, or returns null once the time is up. */
    @Nullable
    E await(long nanos) throws InterruptedException {
        long deadline = parker.deadline(nanos);
        waiters.startSearching();
        try {
            for (boolean lost = isWorthMeasuring(); ; lost = false) {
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
                    if (waiters.sleepUnless(unattended, remaining)) {
                        lateWakeUps.pauseIfProcessorsAreBusy(parker.remaining(nanos, deadline));
                    }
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

    /**
     * Tells a caller that has just failed to get an element whether to measure the rate. Measuring takes time, so it
     * follows only some lost races, or every one while the list is saturated.
     */
    private boolean isWorthMeasuring() {
        return (wasSaturated || ThreadLocalRandom.current().nextInt(LOSSES_PER_MEASUREMENT) == 0) && !list.isEmpty();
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
        return remainingNanos >= ShortPark.LATE_NANOS && parker.maySpin() && shortPark.isShort() && isSaturated();
    }

    /** Busy consumers may pause, to allocate a segment say, so it takes two slow measurements to end saturation. */
    private boolean isSaturated() {
        boolean found = isDrainingFast() || (wasSaturated && isDrainingFast());
        if (found != wasSaturated) {
            wasSaturated = found;
        }
        return found;
    }

    private boolean isDrainingFast() {
        long front = list.approximateFront();
        long start = parker.nanoTime();
        long elapsed;
        do {
            Thread.onSpinWait();
            elapsed = parker.nanoTime() - start;
        } while (elapsed < MEASUREMENT_NANOS);
        return (list.approximateFront() - front) * SATURATED_INTERVAL_NANOS >= elapsed;
    }
}
