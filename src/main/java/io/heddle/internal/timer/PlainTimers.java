package io.heddle.internal.timer;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The timers that are not decorated, so that putting them in order runs no user code. Callers hold the main lock of {@link
 * PendingTimers}, unless a method says otherwise.
 *
 * <p><em>Near</em> timers, with a delay under about 17 ms, are in a {@link TimerHeap}. <em>Far</em> timers are in {@link FarTimers},
 * where adding and removing take constant time and only the lock of one stripe. They move to the heap as their time approaches. The
 * order is still exact, because a timer counts as first only if it is due before the lower bound on all far deadlines. Timers without a
 * delay are in {@link ImmediateTimers}.
 *
 * <p>Only adding a new timer needs memory. If the timer heap cannot grow, far timers are taken straight from their buckets, and
 * periodic ones wait in {@link SpilledTimers}.
 */
final class PlainTimers {
    /** A failed allocation costs a full collection, so the next attempt waits this long, plus a multiple of that cost. */
    private static final long LEAST_RETRY_NANOS = 50_000_000;

    private static final int RETRY_MULTIPLE = 4;

    final TimerHeap near = new TimerHeap();

    private final SchedulerClock clock;

    // Each is made when it is first needed, so that an unused scheduler is small.
    private volatile @Nullable FarTimers far;
    private volatile @Nullable SpilledTimers spilled;
    private volatile @Nullable ImmediateTimers immediate;

    /** Written under the lock. Opaque, and pairs with nothing: only a submission that comes after another has to see its number. */
    private final AtomicLong lastSequence = new AtomicLong();

    /** After an allocation has failed, optional allocations are skipped until this time. */
    private long retryTime;

    PlainTimers(SchedulerClock clock) {
        this.clock = clock;
    }

    /** Needs no lock. Returns null until there has been a timer without a delay. */
    @Nullable
    ImmediateTimers immediate() {
        return immediate;
    }

    ImmediateTimers makeImmediate() {
        ImmediateTimers timers = immediate;
        if (timers == null) {
            timers = new ImmediateTimers(clock.parker);
            immediate = timers;
        }
        return timers;
    }

    /** Needs no lock. */
    boolean isReadyForRepeats() {
        return spilled != null;
    }

    void expectRepeats() {
        if (spilled == null) {
            spilled = new SpilledTimers();
        }
    }

    /** Needs no lock. Returns the number of the latest timer that had a delay. */
    long lastSequence() {
        return lastSequence.getOpaque();
    }

    /** Puts the timer behind all that were submitted before it, in case their deadlines are the same. */
    void number(ScheduledTask<?> timer) {
        ImmediateTimers timers = immediate;
        lastSequence.setOpaque(timer.follow(Math.max(lastSequence(), timers == null ? 0 : timers.lastSequence())));
    }

    /** Needs no lock. Adds a far timer if that brings no event forward, and tells whether it did. */
    boolean tryAddQuietly(ScheduledTask<?> timer, long delayNanos) {
        FarTimers buckets = far;
        return buckets != null && isFar(delayNanos) && buckets.addWithinBounds(timer, delayNanos);
    }

    private static boolean isFar(long delayNanos) {
        return delayNanos >= 1L << TimerStripe.LEAST_MAGNITUDE;
    }

    /** Returns when a poll must look for the timer at the latest. If it throws, it added none. */
    long add(ScheduledTask<?> timer, long delayNanos) {
        if (!isFar(delayNanos)) {
            near.makeRoomFor(1);
            return addNear(timer);
        }
        FarTimers buckets = far;
        if (buckets == null) {
            buckets = new FarTimers();
            far = buckets;
        }
        buckets.add(timer, delayNanos);
        return nextMove(0);
    }

    /** Like {@link #add}, for a caller that has made room in the timer heap. */
    long addNear(ScheduledTask<?> timer) {
        long deadline = timer.deadline();
        number(timer);
        near.add(timer);
        return deadline;
    }

    /** Like {@link #add}, for a periodic timer that has run. It needs no memory. */
    long addRepeat(ScheduledTask<?> timer) {
        long now = clock.now();
        if (now >= retryTime) {
            try {
                return add(timer, timer.deadline() - now);
            } catch (OutOfMemoryError heapIsFull) {
                backOff(now);
            }
        }
        SpilledTimers list = spilled;
        if (list == null || near.hasRoomFor(1)) {
            near.makeRoomFor(1);
            return addNear(timer);
        }
        list.add((PeriodicTask) timer);
        return timer.deadline();
    }

    private void backOff(long attemptBegan) {
        long now = clock.now();
        retryTime = SchedulerClock.after(now, LEAST_RETRY_NANOS + RETRY_MULTIPLE * (now - attemptBegan));
    }

    /** Returns the first timer, if it is due by the limit. */
    @Nullable
    ScheduledTask<?> first(long limit) {
        FarTimers buckets = far;
        ScheduledTask<?> first = firstNear();
        while (buckets != null && buckets.earliest() <= Math.min(deadlineOf(first), limit)) {
            long bound = Math.min(deadlineOf(first), limit);
            if (!tryMoveBatch(buckets, false, bound)) {
                first = ScheduledTask.earlier(firstNear(), buckets.search(bound));
                break;
            }
            first = firstNear();
        }
        return deadlineOf(first) <= limit ? first : null;
    }

    /** Returns the first deadline, if that has passed. It moves only a few far timers, and so may give a later one. */
    long earlyDeadline(long now) {
        FarTimers buckets = far;
        if (buckets != null && buckets.earliest() <= Math.min(firstNearDeadline(), now)) {
            tryMoveBatch(buckets, false, now);
        }
        return firstNearDeadline();
    }

    /** Overlooks the far timers. */
    long firstNearDeadline() {
        return deadlineOf(firstNear());
    }

    private @Nullable ScheduledTask<?> firstNear() {
        ImmediateTimers timers = immediate;
        return timers == null ? firstDelayed() : ScheduledTask.earlier(firstDelayed(), timers.list.peek());
    }

    private @Nullable ScheduledTask<?> firstDelayed() {
        SpilledTimers list = spilled;
        return list == null ? near.first() : ScheduledTask.earlier(near.first(), list.first());
    }

    private static long deadlineOf(@Nullable ScheduledTask<?> timer) {
        return timer == null ? SchedulerClock.NEVER : timer.deadline();
    }

    /** Spends a moment on moving timers to the heap that will soon be due. */
    void moveAhead(long past) {
        FarTimers buckets = far;
        if (buckets != null && buckets.moveTime() <= past) {
            tryMoveBatch(buckets, true, past);
        }
        SpilledTimers list = spilled;
        if (list != null && list.size() > 0 && past >= retryTime) {
            try {
                near.makeRoomFor(list.size());
                list.moveTo(near);
            } catch (OutOfMemoryError heapIsFull) {
                backOff(past);
            }
        }
    }

    private boolean tryMoveBatch(FarTimers buckets, boolean ahead, long time) {
        long now = clock.now();
        if (now < retryTime && !near.hasRoomFor(TimerStripe.BATCH_TIMERS)) {
            return false;
        }
        try {
            buckets.moveBatch(near, ahead, time, now >= retryTime);
            return true;
        } catch (OutOfMemoryError heapIsFull) {
            backOff(now);
            return false;
        }
    }

    /** Returns when the first timer that had a delay may be due, or far timers must start moving. */
    long nextEvent(long noMoveBefore) {
        return Math.min(deadlineOf(firstDelayed()), nextMove(noMoveBefore));
    }

    /** Moving the far timers early can be postponed, but not past a deadline. */
    private long nextMove(long notBefore) {
        FarTimers buckets = far;
        return buckets == null
                ? SchedulerClock.NEVER
                : Math.min(Math.max(buckets.moveTime(), Math.max(notBefore, retryTime)), buckets.earliest());
    }

    /** Needs no lock. */
    boolean hasImmediate() {
        ImmediateTimers timers = immediate;
        return timers != null && !timers.list.isEmpty();
    }

    boolean isEmpty() {
        return nearSize() == 0 && !hasImmediate() && (far == null || far.isEmpty());
    }

    long size() {
        ImmediateTimers timers = immediate;
        return delayedSize() + (timers == null ? 0 : timers.list.size());
    }

    long sizeWithoutLocking() {
        ImmediateTimers timers = immediate;
        return delayedSize() + (timers == null ? 0 : timers.list.sizeWithoutLocking());
    }

    private long delayedSize() {
        FarTimers buckets = far;
        return nearSize() + (buckets == null ? 0 : buckets.size());
    }

    private long nearSize() {
        SpilledTimers list = spilled;
        return (long) near.size() + (list == null ? 0 : list.size());
    }

    void copyTo(List<? super ScheduledTask<?>> target) {
        if (immediate != null) {
            immediate.copyTo(target);
        }
        near.copyTo(target);
        if (spilled != null) {
            spilled.copyTo(target);
        }
        if (far != null) {
            far.copyTo(target);
        }
    }
}
