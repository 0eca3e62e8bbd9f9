package io.heddle.internal.timer;

import io.heddle.internal.engine.PoolState;
import io.heddle.internal.sync.BriefLock;
import io.heddle.internal.sync.HeapSafeLock;
import io.heddle.internal.util.GuardedBy;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Holds every pending timer, and knows which is next. Waiting for a deadline is left to {@link TimerWaiters}.
 *
 * <p>A timer is among the {@link PlainTimers} or the {@link DecoratedTimers}. This class's lock, the <em>main lock</em>, guards both,
 * except that a far timer needs only the lock of its stripe. A timer without a delay is taken without any lock if it is due before the
 * lower bound on all others.
 *
 * <p>The main lock is taken before a stripe's, and timers move only under both. So the holder of the main lock finds
 * each timer exactly once, and the holder of a store's lock can remove any timer in that store. No user code runs under
 * either lock.
 *
 * <p>Running out of memory must not lose a timer. Adding a new one allocates before it changes anything, and no other
 * operation needs memory.
 */
final class PendingTimers implements Predicate<ScheduledTask<?>> {
    // The conditions for a removal. They are not an enum, because initializing one would make the first cancellation
    // need memory.
    static final int ALWAYS = 0;

    /** Leaves a cancelled timer queued until it is due, if fewer than {@link LingeringTimers#MOST} others are. */
    static final int UNLESS_IT_MAY_LINGER = 1;

    /** Leaves a periodic timer that has already been taken for a run, because it is too late to reject it. */
    static final int UNLESS_IT_HAS_RUN = 2;

    /** Long enough for a thread that waits for the lock to wake up and take it. */
    private static final long LOCK_HANDOVER_NANOS = 50_000;

    private static final int LOCK_ATTEMPTS = 1_000;

    private final HeapSafeLock lock = new HeapSafeLock();
    final LingeringTimers lingering = new LingeringTimers();
    private final PoolState state;
    private final SchedulerClock clock;
    private final PlainTimers plain;
    private final TimerHeap near;

    /** Made under the lock when it is first needed, so that an unused scheduler is small. */
    private volatile @Nullable DecoratedTimers decorated;

    /** Whether the timer after the last one taken was due too. Plain, and pairs with nothing: it only saves a wait. */
    private boolean isNextDue;

    /** A recent reading of the clock. A timer that is due by then can be taken without reading the clock again. */
    @GuardedBy("lock")
    private long knownPast;

    /** True while there are decorated timers, and perhaps for longer. Written under the lock. */
    private volatile boolean hasDecorated;

    /** When a poll must next check the decorated timers. */
    @GuardedBy("lock")
    private long decoratedEvent = SchedulerClock.NEVER;

    /** When the first timer that had a delay may be due, or far timers must start moving. Written under the lock. */
    private volatile long nextEvent = SchedulerClock.NEVER;

    PendingTimers(PoolState state, SchedulerClock clock) {
        this.state = state;
        this.clock = clock;
        plain = new PlainTimers(clock);
        near = plain.near;
    }

    /** Returns a time before which {@link #pollDue} has nothing to do. */
    long nextEvent() {
        return hasImmediate() ? 0 : nextEvent;
    }

    boolean hasImmediate() {
        return plain.hasImmediate();
    }

    /** Returns null until there has been a timer without a delay. */
    @Nullable
    ImmediateTimers immediate() {
        return plain.immediate();
    }

    /** Returns how late the first timer is, or -1 if none is due. It is -1 too if the lock stays taken, as this does not wait for it. */
    long latenessNanos() {
        long now = clock.now();
        for (int attempt = 0; attempt < LOCK_ATTEMPTS && nextEvent() <= now; attempt++) {
            if (lock.tryLock()) {
                try {
                    DecoratedTimers timers = decorated;
                    long first = Math.min(
                            plain.earlyDeadline(now), timers == null ? SchedulerClock.NEVER : timers.earlyDeadline());
                    return Math.max(now - first, -1);
                } finally {
                    lock.unlock();
                }
            }
            Thread.onSpinWait();
        }
        return -1;
    }

    static boolean isImmediate(ScheduledTask<?> timer, long delayNanos) {
        return delayNanos <= 0 && !timer.isPeriodic() && !timer.isDecorated();
    }

    /** Adds a new timer that {@link #isImmediate}. If this throws, it added none. */
    void addImmediate(ScheduledTask<?> timer) {
        ImmediateTimers timers = plain.immediate();
        (timers != null ? timers : makeImmediate()).add(timer, plain.lastSequence());
    }

    private ImmediateTimers makeImmediate() {
        lock.lock();
        try {
            return plain.makeImmediate();
        } finally {
            lock.unlock();
        }
    }

    /** Adds any other new timer, and tells whether that may have brought the next event forward. If it throws, it added none. */
    boolean add(ScheduledTask<?> timer, long delayNanos) {
        if (timer.isDecorated()) {
            return addDecorated(timer, true);
        }
        if (plain.tryAddQuietly(timer, delayNanos)) {
            return false;
        }
        lock.lock();
        try {
            return bringForward(plain.add(timer, delayNanos));
        } finally {
            lock.unlock();
        }
    }

    /**
     * Creates the spill list. Call this before adding a periodic timer, since there may be no memory when it is
     * requeued.
     */
    void expectRepeats() {
        if (!plain.isReadyForRepeats()) {
            lock.lock();
            try {
                plain.expectRepeats();
            } finally {
                lock.unlock();
            }
        }
    }

    /**
     * Like {@link #add}, for a timer that others can reach, and that may therefore be here already. For a periodic timer
     * that a worker has run, it needs no memory.
     */
    boolean reschedule(ScheduledTask<?> timer, long deadline) {
        lock.lock();
        try {
            withdrawForReuse(timer);
            timer.setDeadline(deadline);
            if (!timer.isDecorated()) {
                return bringForward(
                        timer.isPeriodic() ? plain.addRepeat(timer) : plain.add(timer, deadline - clock.now()));
            }
        } finally {
            lock.unlock();
        }
        return addDecorated(timer, false);
    }

    /** Reserves room until {@link #releaseSlot}, so that {@link #putBack} cannot fail for lack of memory. */
    void reserveSlot() {
        lock.lock();
        try {
            if (decorated != null) {
                decorated.makeRoom();
            }
            near.reserveSlot();
        } finally {
            lock.unlock();
        }
    }

    void releaseSlot() {
        lock.lock();
        try {
            near.releaseSlot();
        } finally {
            lock.unlock();
        }
    }

    /** Like {@link #reschedule} with the same deadline. It uses the caller's slot, which the caller releases next. */
    boolean putBack(ScheduledTask<?> timer) {
        lock.lock();
        try {
            withdrawForReuse(timer);
            if (!timer.isDecorated()) {
                return bringForward(plain.addNear(timer));
            }
        } finally {
            lock.unlock();
        }
        return addDecorated(timer, false);
    }

    @GuardedBy("lock")
    private void withdrawForReuse(ScheduledTask<?> timer) {
        takeOut(timer, ALWAYS);
        if (!timer.isPeriodic()) {
            timer.setFlag(ScheduledTask.TAKEN, false);
        }
    }

    @GuardedBy("lock")
    private boolean bringForward(long event) {
        if (event >= nextEvent) {
            return false;
        }
        nextEvent = event;
        return true;
    }

    /**
     * Waiting for a thread that is comparing entries could deadlock, so in that case the next poll sorts this timer in.
     */
    private boolean addDecorated(ScheduledTask<?> timer, boolean isNew) {
        DecoratedTimers timers = decoratedTimers();
        if (!timers.tryLockOrder()) {
            return insertDecorated(timers, timer, isNew, DecoratedTimers.UNPLACED, 0);
        }
        try {
            long due = 0;
            int place = DecoratedTimers.UNPLACED;
            try {
                due = timers.dueTime(timer);
                place = timers.findPlace(timer);
            } catch (Throwable failure) {
                if (isNew) {
                    throw failure;
                }
                // A timer that was already accepted must not be lost. It is added unsorted, and the next poll tries
                // again.
            }
            return insertDecorated(timers, timer, isNew, place, due);
        } finally {
            timers.orderLock.unlock();
        }
    }

    private boolean insertDecorated(
            DecoratedTimers timers, ScheduledTask<?> timer, boolean isNew, int place, long due) {
        lock.lock();
        try {
            // Two threads that run the same periodic timer may both requeue it. The place may then have been found for
            // the other thread's deadline, so it is not used.
            boolean wasHere = takeOut(timer, ALWAYS) != null;
            if (isNew) {
                timers.makeRoom();
            }
            hasDecorated = true;
            plain.number(timer);
            decoratedEvent =
                    timers.add(timer, wasHere ? DecoratedTimers.UNPLACED : place) ? Math.min(decoratedEvent, due) : 0;
            return bringForward(decoratedEvent);
        } finally {
            lock.unlock();
        }
    }

    private DecoratedTimers decoratedTimers() {
        DecoratedTimers timers = decorated;
        if (timers != null) {
            return timers;
        }
        lock.lock();
        try {
            timers = decorated;
            if (timers == null) {
                timers = new DecoratedTimers(clock, state, lock, near);
                decorated = timers;
            }
            return timers;
        } finally {
            lock.unlock();
        }
    }

    /** Removes a timer, and tells whether it was this call that did. It needs no memory. */
    boolean remove(ScheduledTask<?> timer, int condition) {
        ScheduledTask.Store store = takeOut(timer, condition);
        if (store != null && store.seemsEmpty()) {
            timer.scheduler.queueMayBeEmpty();
        }
        return store != null;
    }

    /** Like {@link #remove}, but leaves it to the caller to tell the scheduler that the queue may be empty. */
    boolean removeWithoutNotice(ScheduledTask<?> timer) {
        return takeOut(timer, ALWAYS) != null;
    }

    /**
     * Returns the store that this call took the timer from, or null. A timer can move before its store is locked, so
     * the store is read again under the lock.
     */
    private ScheduledTask.@Nullable Store takeOut(ScheduledTask<?> timer, int condition) {
        for (ScheduledTask.Store store = timer.store; store != null; store = timer.store) {
            BriefLock stripeLock = store.stripeLock();
            if (stripeLock != null) {
                stripeLock.lock();
                try {
                    if (timer.store == store) {
                        return takeOutOf(store, timer, condition);
                    }
                } finally {
                    stripeLock.unlock();
                }
            } else {
                lock.lock();
                try {
                    if (timer.store == store) {
                        return takeOutOf(store, timer, condition);
                    }
                } finally {
                    lock.unlock();
                }
            }
        }
        return null;
    }

    /** The caller holds the store's lock. */
    private ScheduledTask.@Nullable Store takeOutOf(ScheduledTask.Store store, ScheduledTask<?> timer, int condition) {
        if (!store.stillHolds(timer) || (condition == UNLESS_IT_HAS_RUN && timer.hasFlag(ScheduledTask.TAKEN))) {
            return null;
        }
        if (condition == UNLESS_IT_MAY_LINGER && lingering.admit(timer)) {
            return null;
        }
        lingering.release(timer);
        return store.remove(timer) ? store : null;
    }

    /** Takes the first timer if it had no delay, and no other timer or thread is in the way. */
    @Nullable
    ScheduledTask<?> pollImmediate() {
        ImmediateTimers timers = plain.immediate();
        Object result = timers == null ? null : timers.list.tryPollIf(this);
        if (!(result instanceof ScheduledTask<?> timer)) {
            return null;
        }
        // A canceller reads the slot after it has changed the future's state, so only in this case can it be using the
        // flags.
        if (timer.isCancelled()) {
            lock.lock();
            try {
                lingering.release(timer);
            } finally {
                lock.unlock();
            }
        }
        timer.setFlag(ScheduledTask.TAKEN, true);
        timer.forgetStore();
        return timer;
    }

    /** Tells whether a timer without a delay precedes all that had one. Only a poll can tell when a decorated one is due. */
    @Override
    public boolean test(ScheduledTask<?> timer) {
        return timer.deadline() < nextEvent && !hasDecorated;
    }

    /** Tells whether {@link #pollDue} is likely to find a timer, and to get the lock at once. */
    boolean isWorthPolling() {
        return isNextDue && !hasDecorated && !lock.isLocked();
    }

    /** Takes the first timer if it is due. If none is, it spends a moment on moving far timers that soon will be. */
    @Nullable
    ScheduledTask<?> pollDue() {
        ScheduledTask<?> timer = pollImmediate();
        if (timer != null) {
            return timer;
        }
        if (decoratedSize() == 0) {
            lock.lock();
            try {
                if (decoratedSize() == 0) {
                    decoratedEvent = SchedulerClock.NEVER;
                    if (hasDecorated) {
                        hasDecorated = false;
                    }
                    return takeFirstPlain();
                }
            } finally {
                lock.unlock();
            }
        }
        return firstAmongDecorated(true);
    }

    /** Timers without a delay come and go meanwhile, so the first may have become one that is newer than the clock's reading. */
    @GuardedBy("lock")
    private @Nullable ScheduledTask<?> takeFirstPlain() {
        while (true) {
            if (plain.firstNearDeadline() > knownPast) {
                knownPast = clock.now();
            }
            ScheduledTask<?> timer = takeFirst(knownPast, null, SchedulerClock.NEVER, false);
            if (timer != null || !hasImmediate()) {
                return timer;
            }
        }
    }

    /** Returns the first timer, due or not. */
    @Nullable
    ScheduledTask<?> peek() {
        lock.lock();
        try {
            if (decoratedSize() == 0) {
                return plain.first(SchedulerClock.LATEST);
            }
        } finally {
            lock.unlock();
        }
        return firstAmongDecorated(false);
    }

    /**
     * Polls or peeks when there are decorated timers. Asking the first entry for its delay runs user code, so that
     * happens outside the main lock, and is repeated if the entry is no longer first.
     */
    private @Nullable ScheduledTask<?> firstAmongDecorated(boolean takes) {
        DecoratedTimers timers = decoratedTimers();
        timers.orderLock.lock();
        try {
            while (true) {
                long began = clock.now();
                ScheduledTask<?> firstDecorated = timers.first();
                long due = firstDecorated == null ? SchedulerClock.NEVER : timers.dueTime(firstDecorated);
                lock.lock();
                try {
                    if (!timers.isFirst(firstDecorated)) {
                        continue;
                    }
                    if (!takes) {
                        ScheduledTask<?> first = plain.first(Math.min(due, SchedulerClock.LATEST));
                        return first != null && precedes(first, firstDecorated, due) ? first : firstDecorated;
                    }
                    // An unsorted arrival may precede whatever has fallen due since the sorting began.
                    boolean unsorted = timers.hasArrivals();
                    boolean isDue = firstDecorated != null
                            && timers.wasDue()
                            && (!unsorted || due < began || due != firstDecorated.deadline());
                    long past = unsorted ? began - 1 : began;
                    knownPast = Math.max(knownPast, began);
                    decoratedEvent = unsorted ? 0 : due;
                    return takeFirst(isDue ? due : Math.min(past, due - 1), firstDecorated, due, isDue);
                } finally {
                    lock.unlock();
                }
            }
        } finally {
            timers.orderLock.unlock();
        }
    }

    /**
     * Takes the first plain timer that is due by the limit, or the first decorated timer if that is due and precedes
     * it.
     */
    @GuardedBy("lock")
    private @Nullable ScheduledTask<?> takeFirst(
            long limit, @Nullable ScheduledTask<?> firstDecorated, long decoratedDue, boolean decoratedIsDue) {
        while (true) {
            ScheduledTask<?> first = plain.first(limit);
            if (decoratedIsDue && (first == null || !precedes(first, firstDecorated, decoratedDue))) {
                first = firstDecorated;
                // An exception would lose the timer being taken, so the next entry is not asked for its delay until the
                // next poll.
                decoratedEvent = decoratedSize() > 1 ? 0 : SchedulerClock.NEVER;
            }
            if (first == null) {
                moveAhead();
                return null;
            }
            // A timer that is still in its bucket may have been cancelled since it was found.
            if ((first.store == near ? takeOutOf(near, first, ALWAYS) : takeOut(first, ALWAYS)) != null) {
                first.setFlag(ScheduledTask.TAKEN, true);
                publishNextEvent(0);
                return first;
            }
        }
    }

    private static boolean precedes(
            ScheduledTask<?> timer, @Nullable ScheduledTask<?> firstDecorated, long decoratedDue) {
        return firstDecorated == null
                || timer.deadline() < decoratedDue
                || (timer.deadline() == decoratedDue && timer.wasSubmittedBefore(firstDecorated));
    }

    @GuardedBy("lock")
    private void moveAhead() {
        plain.moveAhead(knownPast);
        // The lock is not fair, and moving a large bucket in one go would shut everyone else out.
        publishNextEvent(lock.hasQueuedThreads() ? knownPast + LOCK_HANDOVER_NANOS : 0);
    }

    @GuardedBy("lock")
    private void publishNextEvent(long noMoveBefore) {
        long event = Math.min(plain.nextEvent(noMoveBefore), decoratedEvent);
        nextEvent = event;
        isNextDue = event <= knownPast;
    }

    /** Finds the decorated timer whose entry is this same object, by a linear search from the top of the heap. */
    @Nullable
    ScheduledTask<?> findDecorated(Object entry) {
        lock.lock();
        try {
            return decorated == null ? null : decorated.find(entry);
        } finally {
            lock.unlock();
        }
    }

    /** Fills a hole at the top of the decorated timers, which would otherwise lengthen each search from there. */
    void tidyDecorated() {
        DecoratedTimers timers = decorated;
        if (timers != null && timers.tryLockOrder()) {
            try {
                ScheduledTask<?> unused = timers.first();
            } catch (RuntimeException | Error failedComparison) {
                // Nothing has moved, and the next poll makes the same comparison.
            } finally {
                timers.orderLock.unlock();
            }
        }
    }

    private int decoratedSize() {
        DecoratedTimers timers = decorated;
        return timers == null ? 0 : timers.size();
    }

    /** Needs no lock. A thread that has taken the last timer sees true, unless another has been added since. */
    boolean mayBeEmpty() {
        if (hasImmediate()) {
            return false;
        }
        // The read of the lock pairs with the unlock of a thread that has just emptied the heap.
        boolean unused = lock.isLocked();
        return near.seemsEmpty() && decoratedSize() == 0;
    }

    boolean isEmpty() {
        lock.lock();
        try {
            return decoratedSize() == 0 && plain.isEmpty();
        } finally {
            lock.unlock();
        }
    }

    long size() {
        lock.lock();
        try {
            return plain.size() + decoratedSize();
        } finally {
            lock.unlock();
        }
    }

    /** May count a timer that is moving twice or not at all. */
    long sizeWithoutLocking() {
        return plain.sizeWithoutLocking() + decoratedSize();
    }

    /** Copies every timer, in an order that makes it cheap to remove them in turn. */
    void copyTo(List<? super ScheduledTask<?>> target) {
        lock.lock();
        try {
            plain.copyTo(target);
            if (decorated != null) {
                decorated.copyTo(target);
            }
        } finally {
            lock.unlock();
        }
    }
}
