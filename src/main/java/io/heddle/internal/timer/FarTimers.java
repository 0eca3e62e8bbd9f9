package io.heddle.internal.timer;

import io.heddle.internal.sync.Processors;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The timers with a delay of about 17 ms or more. They are spread over {@link TimerStripe}s so that scheduling threads
 * seldom share a lock. A thread always uses the same stripe, which is made when it is first needed.
 *
 * <p>{@link #earliest} and {@link #moveTime} are lower bounds over all stripes. Every method but
 * {@link #addWithinBounds} and {@link #size} needs the main lock of {@link PendingTimers}.
 */
final class FarTimers {
    // Both arrays are replaced and never changed, so that they can be read without the lock.
    private volatile @Nullable TimerStripe[] byThread =
            new TimerStripe[Math.min(4 * Integer.highestOneBit(Processors.COUNT), 64)];
    private volatile TimerStripe[] stripes = new TimerStripe[0];

    private long earliest = SchedulerClock.NEVER;
    private long moveTime = SchedulerClock.NEVER;

    /** Returns a time before which no far timer is due. */
    long earliest() {
        return earliest;
    }

    /** Returns when timers next have to move to the heap. */
    long moveTime() {
        return moveTime;
    }

    boolean addWithinBounds(ScheduledTask<?> timer, long delayNanos) {
        @Nullable TimerStripe[] current = byThread;
        TimerStripe stripe = current[slotOfCurrentThread(current.length)];
        return stripe != null && stripe.addWithinBounds(timer, delayNanos);
    }

    void add(ScheduledTask<?> timer, long delayNanos) {
        int slot = slotOfCurrentThread(byThread.length);
        TimerStripe stripe = byThread[slot];
        if (stripe == null) {
            stripe = addStripe(slot);
        }
        stripe.add(timer, delayNanos);
        allowFor(stripe);
    }

    private TimerStripe addStripe(int slot) {
        @Nullable TimerStripe[] slots = byThread.clone();
        TimerStripe stripe = list(new TimerStripe());
        slots[slot] = stripe;
        byThread = slots;
        return stripe;
    }

    private TimerStripe list(TimerStripe stripe) {
        TimerStripe[] all = Arrays.copyOf(stripes, stripes.length + 1);
        all[all.length - 1] = stripe;
        stripes = all;
        return stripe;
    }

    private static int slotOfCurrentThread(int slots) {
        // Thread identifiers are consecutive, so the threads of one pool spread evenly.
        return (int) Thread.currentThread().getId() & (slots - 1);
    }

    /**
     * Moves a batch of timers towards the heap, or only corrects the bounds if they were stale. If the heap cannot grow,
     * each timer is still in exactly one store and the bounds still hold.
     *
     * @param ahead whether to take those whose time to move has come by {@code time}, or those that may be due by then
     * @param maySplit whether there is likely to be memory for splitting a large bucket
     */
    void moveBatch(TimerHeap heap, boolean ahead, long time, boolean maySplit) {
        TimerStripe chosen = stripes[0];
        for (TimerStripe stripe : stripes) {
            if (ahead ? stripe.moveTime() < chosen.moveTime() : stripe.earliest() < chosen.earliest()) {
                chosen = stripe;
            }
        }
        TimerBucket bucket = chosen.nextToMove(ahead, time);
        if (bucket != null) {
            boolean splits = maySplit && chosen.isForThreads() && bucket.hasBeenLarge();
            chosen.moveBatch(bucket, splits ? splitterOf(bucket) : null, heap);
        }
        tightenBounds();
    }

    private TimerStripe splitterOf(TimerBucket bucket) {
        for (TimerStripe stripe : stripes) {
            if (stripe.splits(bucket)) {
                return stripe;
            }
        }
        return list(TimerStripe.toSplit(bucket));
    }

    /** Finds the first far timer without moving any, at least if it is due by {@code time}. It needs no memory. */
    @Nullable
    ScheduledTask<?> search(long time) {
        ScheduledTask<?> first = null;
        for (TimerStripe stripe : stripes) {
            if (stripe.earliest() <= time) {
                first = ScheduledTask.earlier(first, stripe.search(time));
            }
        }
        tightenBounds();
        return first;
    }

    private void tightenBounds() {
        earliest = SchedulerClock.NEVER;
        moveTime = SchedulerClock.NEVER;
        for (TimerStripe stripe : stripes) {
            allowFor(stripe);
        }
    }

    private void allowFor(TimerStripe stripe) {
        earliest = Math.min(earliest, stripe.earliest());
        moveTime = Math.min(moveTime, stripe.moveTime());
    }

    boolean isEmpty() {
        for (TimerStripe stripe : stripes) {
            if (!stripe.isEmpty()) {
                return false;
            }
        }
        return true;
    }

    long size() {
        long size = 0;
        for (TimerStripe stripe : stripes) {
            size += stripe.size();
        }
        return size;
    }

    void copyTo(List<? super ScheduledTask<?>> target) {
        for (TimerStripe stripe : stripes) {
            stripe.copyTo(target);
        }
    }
}
