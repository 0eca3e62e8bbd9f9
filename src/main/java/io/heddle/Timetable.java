package io.heddle;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Every pending timer, and which of them is next. It never waits for a deadline.
 *
 * <p>Near timers are in a heap, and decorated ones in another, under one lock. Far ones are in {@link FarTimers}, where
 * adding and removing take constant time and a stripe's lock alone, and move to the heap as their time approaches. The
 * order is exact all the same, because a timer leaves a heap only if it is due before the bound on all far timers.
 *
 * <p>The lock is taken before a stripe's, and timers move only under both. So whoever holds the lock finds each timer
 * once, and whoever holds the lock of a timer's store can remove it.
 */
final class Timetable {
    /** The most cancelled timers that stay in the queue when remove-on-cancel is off. */
    static final int MOST_LINGERING = 512;

    /** Long enough for a thread that waits for the lock to wake up and take it. */
    private static final long COURTESY_NANOS = 50_000;

    private final ReentrantLock lock = new ReentrantLock();
    private final AtomicInteger lingering = new AtomicInteger();
    private final Timeline timeline;
    private final Runnable whenMaybeEmpty;

    private final TimerHeap near = new TimerHeap(false);

    private final TimerHeap decorated = new TimerHeap(true);

    private final FarTimers far = new FarTimers();

    /** A time that has passed. Timers that are due by it need no reading of the clock. */
    @GuardedBy("lock")
    private long knownPast;

    @GuardedBy("lock")
    private long lastSequence;

    /** Written under the lock. */
    private volatile long nextEvent = Timeline.NEVER;

    /** The callback runs, under no lock, after each {@link #remove} that may have taken the last timer. */
    Timetable(Timeline timeline, Runnable whenMaybeEmpty) {
        this.timeline = timeline;
        this.whenMaybeEmpty = whenMaybeEmpty;
    }

    /** Returns a time before which {@link #pollDue} has nothing to do. */
    long nextEvent() {
        return nextEvent;
    }

    /** Adds a new timer, and tells whether that may have brought the next event forward. */
    boolean add(Timer<?> timer, long delayNanos) {
        if (goesToBucket(timer, delayNanos) && far.addWithinBounds(timer, delayNanos)) {
            return false;
        }
        lock.lock();
        try {
            return insert(timer, delayNanos);
        } finally {
            lock.unlock();
        }
    }

    /** Like {@link #add}, for a timer that others can reach, and that may therefore be here already. */
    boolean reschedule(Timer<?> timer, long deadline) {
        lock.lock();
        try {
            takeOut(timer, Unless.NOTHING);
            timer.setDeadline(deadline);
            return insert(timer, deadline - timeline.now());
        } finally {
            lock.unlock();
        }
    }

    private static boolean goesToBucket(Timer<?> timer, long delayNanos) {
        return TimerStripe.isFar(delayNanos) && !timer.isDecorated();
    }

    @GuardedBy("lock")
    private boolean insert(Timer<?> timer, long delayNanos) {
        if (!timer.isPeriodic()) {
            timer.setFlag(Timer.TAKEN, false);
        }
        long event;
        if (goesToBucket(timer, delayNanos)) {
            far.add(timer, delayNanos);
            event = far.moveTime();
        } else {
            event = dueTime(timer);
            lastSequence = timer.follow(lastSequence);
            (timer.isDecorated() ? decorated : near).add(timer);
        }
        if (event >= nextEvent) {
            return false;
        }
        nextEvent = event;
        return true;
    }

    /** What spares a timer from removal. */
    enum Unless {
        NOTHING,
        /** It is cancelled, and few enough others linger that it can stay until it is due. */
        IT_MAY_LINGER,
        /** It is periodic and has been taken for a run, so it is too late to say that it was never accepted. */
        IT_HAS_RUN
    }

    /** Removes a timer, and tells whether it was this call that did. */
    boolean remove(Timer<?> timer, Unless unless) {
        TimerStore store = takeOut(timer, unless);
        if (store != null && store.seemsEmpty()) {
            whenMaybeEmpty.run();
        }
        return store != null;
    }

    /** Returns the store that this call took the timer from, if it did. */
    private @Nullable TimerStore takeOut(Timer<?> timer, Unless unless) {
        for (TimerStore store = timer.store; store != null; store = timer.store) {
            if (store instanceof TimerChunk chunk) {
                BriefLock stripeLock = chunk.bucket.stripe.lock;
                stripeLock.lock();
                try {
                    if (timer.store == store) {
                        return takeOutOf(store, timer, unless);
                    }
                } finally {
                    stripeLock.unlock();
                }
            } else {
                lock.lock();
                try {
                    if (timer.store == store) {
                        return takeOutOf(store, timer, unless);
                    }
                } finally {
                    lock.unlock();
                }
            }
        }
        return null;
    }

    /** The caller holds the store's lock. */
    private @Nullable TimerStore takeOutOf(TimerStore store, Timer<?> timer, Unless unless) {
        if (unless == Unless.IT_HAS_RUN && timer.hasFlag(Timer.TAKEN)) {
            return null;
        }
        if (unless == Unless.IT_MAY_LINGER && (timer.hasFlag(Timer.LINGERING) || tryLinger(timer))) {
            return null;
        }
        boolean lingered = timer.hasFlag(Timer.LINGERING);
        timer.setFlag(Timer.LINGERING, false);
        store.remove(timer);
        if (lingered) {
            lingering.decrementAndGet();
        }
        return store;
    }

    private boolean tryLinger(Timer<?> timer) {
        for (int count = lingering.get(); count < MOST_LINGERING; count = lingering.get()) {
            if (lingering.compareAndSet(count, count + 1)) {
                timer.setFlag(Timer.LINGERING, true);
                return true;
            }
        }
        return false;
    }

    /** Takes the first timer if it is due. If none is, it spends a moment on moving far timers that soon will be. */
    @Nullable
    Timer<?> pollDue() {
        lock.lock();
        try {
            Timer<?> first = firstInHeaps();
            long due = dueTime(first);
            if (due > knownPast) {
                knownPast = timeline.now();
            }
            while (far.earliest() <= Math.min(due, knownPast)) {
                far.moveBatchDueBy(Math.min(due, knownPast), near);
                first = firstInHeaps();
                due = dueTime(first);
            }
            if (first == null || due > knownPast) {
                moveAhead();
                return null;
            }
            takeOutOf(first.isDecorated() ? decorated : near, first, Unless.NOTHING);
            first.setFlag(Timer.TAKEN, true);
            publishNextEventAfterRemoval();
            return first;
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private void publishNextEventAfterRemoval() {
        // Asking a decorated task might throw, and lose the timer in hand. The next poll will ask.
        nextEvent = decorated.size() > 0 ? 0 : Math.min(dueTime(near.first()), far.moveTime());
    }

    @GuardedBy("lock")
    private void moveAhead() {
        if (far.moveTime() <= knownPast) {
            far.moveBatchAhead(knownPast, near);
        }
        long nextMove = far.moveTime();
        if (lock.hasQueuedThreads()) {
            // The lock is not fair, and moving a large bucket in one go would shut everyone else out.
            nextMove = Math.min(Math.max(nextMove, knownPast + COURTESY_NANOS), far.earliest());
        }
        nextEvent = Math.min(dueTime(firstInHeaps()), nextMove);
    }

    /** Returns the first timer, due or not. */
    @Nullable
    Timer<?> peek() {
        lock.lock();
        try {
            while (true) {
                Timer<?> first = firstInHeaps();
                long due = Math.min(dueTime(first), Timeline.LATEST);
                if (due < far.earliest()) {
                    return first;
                }
                far.moveBatchDueBy(due, near);
            }
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private @Nullable Timer<?> firstInHeaps() {
        Timer<?> plain = near.first();
        Timer<?> other = decorated.first();
        if (plain == null || other == null) {
            return plain == null ? other : plain;
        }
        int order = plain.compareTo(other.entry());
        return order < 0 || (order == 0 && plain.wasSubmittedBefore(other)) ? plain : other;
    }

    private long dueTime(@Nullable Timer<?> timer) {
        if (timer == null) {
            return Timeline.NEVER;
        }
        if (!timer.isDecorated()) {
            return timer.deadline();
        }
        // The clock is read second, so that the result errs on the late side.
        long delay = timer.entry().getDelay(TimeUnit.NANOSECONDS);
        long now = timeline.now();
        return delay > 0 ? Timeline.after(now, delay) : now + Math.max(delay, -now);
    }

    boolean isEmpty() {
        lock.lock();
        try {
            return near.size() == 0 && decorated.size() == 0 && far.isEmpty();
        } finally {
            lock.unlock();
        }
    }

    long size() {
        lock.lock();
        try {
            return far.size() + near.size() + decorated.size();
        } finally {
            lock.unlock();
        }
    }

    /** May count a timer that is moving twice or not at all. */
    long sizeWithoutLocking() {
        return far.size() + near.sizeOpaque() + decorated.sizeOpaque();
    }

    /** Returns every timer, each store's last first, so that removing them in turn needs no comparisons. */
    List<Timer<?>> snapshot() {
        List<Timer<?>> timers = new ArrayList<>();
        lock.lock();
        try {
            near.copyTo(timers);
            decorated.copyTo(timers);
            far.copyTo(timers);
        } finally {
            lock.unlock();
        }
        return timers;
    }
}
