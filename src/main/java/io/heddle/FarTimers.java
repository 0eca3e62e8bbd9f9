package io.heddle;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * All the {@link TimerStripe}s, and bounds that hold for them together. A thread keeps to one stripe, which is made when
 * it is first needed. Every method but {@link #addWithinBounds} and {@link #size} needs the {@link Timetable}'s lock.
 */
final class FarTimers {
    private static final int STRIPES =
            Math.min(4 * Integer.highestOneBit(Runtime.getRuntime().availableProcessors()), 64);

    private final AtomicReferenceArray<@Nullable TimerStripe> byThread = new AtomicReferenceArray<>(STRIPES);
    private final List<TimerStripe> stripes = new CopyOnWriteArrayList<>();
    private long earliest = Timeline.NEVER;
    private long moveTime = Timeline.NEVER;

    /** Returns a time before which no far timer is due. */
    long earliest() {
        return earliest;
    }

    /** Returns when timers next have to move to the heap. */
    long moveTime() {
        return moveTime;
    }

    boolean addWithinBounds(Timer<?> timer, long delayNanos) {
        TimerStripe stripe = byThread.get(slotOfCurrentThread());
        return stripe != null && stripe.addWithinBounds(timer, delayNanos);
    }

    void add(Timer<?> timer, long delayNanos) {
        int slot = slotOfCurrentThread();
        TimerStripe stripe = byThread.get(slot);
        if (stripe == null) {
            stripe = new TimerStripe();
            stripes.add(stripe);
            byThread.set(slot, stripe);
        }
        stripe.add(timer, delayNanos);
        allowFor(stripe);
    }

    private static int slotOfCurrentThread() {
        // Identifiers count up, so the threads of one pool spread evenly.
        return (int) Thread.currentThread().getId() & (STRIPES - 1);
    }

    /** Moves a batch of the timers that may be due by {@code time}, or else finds that the bound was stale. */
    void moveBatchDueBy(long time, TimerHeap heap) {
        moveBatch(heap, TimerStripe::earliest, TimerBucket::earliest, time);
    }

    /** Moves a batch of the timers whose time to move has come, or else finds that the bound was stale. */
    void moveBatchAhead(long now, TimerHeap heap) {
        moveBatch(heap, TimerStripe::moveTime, TimerBucket::moveTime, now);
    }

    private void moveBatch(
            TimerHeap heap, ToLongFunction<TimerStripe> stripeKey, ToLongFunction<TimerBucket> bucketKey, long time) {
        TimerStripe chosen = stripes.get(0);
        for (TimerStripe stripe : stripes) {
            if (stripeKey.applyAsLong(stripe) < stripeKey.applyAsLong(chosen)) {
                chosen = stripe;
            }
        }
        chosen.moveBatch(heap, bucketKey, time);
        earliest = Timeline.NEVER;
        moveTime = Timeline.NEVER;
        stripes.forEach(this::allowFor);
    }

    private void allowFor(TimerStripe stripe) {
        earliest = Math.min(earliest, stripe.earliest());
        moveTime = Math.min(moveTime, stripe.moveTime());
    }

    boolean isEmpty() {
        return stripes.stream().allMatch(TimerStripe::isEmpty);
    }

    long size() {
        return stripes.stream().mapToLong(TimerStripe::size).sum();
    }

    void copyTo(List<Timer<?>> target) {
        stripes.forEach(stripe -> stripe.copyTo(target));
    }
}
