package io.heddle.internal.timer;

import io.heddle.internal.engine.PoolState;
import io.heddle.internal.sync.BriefLock;
import io.heddle.internal.sync.HeapSafeLock;
import io.heddle.internal.util.GuardedBy;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Holds every pending timer, and knows which is next. Waiting for a deadline is left to {@link TimerWaiters}.
 *
 * <p><em>Near</em> timers, with a delay under about 17 ms, are in a {@link TimerHeap}, and decorated ones are in
 * {@link DecoratedTimers}. This class's lock, the <em>main lock</em>, guards both. <em>Far</em> timers are in
 * {@link FarTimers}, where adding and removing take constant time and only the lock of one stripe. They move to the
 * heap as their time approaches. The order is still exact, because a timer is taken only if it is due before the lower
 * bound on all far deadlines.
 *
 * <p>Timers without a delay are in {@link ImmediateTimers}. One of those is taken without any lock if it is due before the lower
 * bound on all others.
 *
 * <p>The main lock is taken before a stripe's, and timers move only under both. So the holder of the main lock finds
 * each timer exactly once, and the holder of a store's lock can remove any timer in that store. No user code runs under
 * either lock.
 *
 * <p>Running out of memory must not lose a timer. Adding a new one allocates before it changes anything, and no other
 * operation needs memory: if the timer heap cannot grow, far timers are taken straight from their buckets, and periodic
 * ones wait in {@link SpilledTimers}.
 */
final class PendingTimers implements Predicate<ScheduledTask<?>> {
    /** The most cancelled timers that stay in the queue when remove-on-cancel is off. */
    static final int MOST_LINGERING = 512;

    // The conditions for a removal. They are not an enum, because initializing one would make the first cancellation
    // need memory.
    static final int ALWAYS = 0;

    /** Leaves a cancelled timer queued until it is due, if fewer than {@link #MOST_LINGERING} others are. */
    static final int UNLESS_IT_MAY_LINGER = 1;

    /** Leaves a periodic timer that has already been taken for a run, because it is too late to reject it. */
    static final int UNLESS_IT_HAS_RUN = 2;

    /** Long enough for a thread that waits for the lock to wake up and take it. */
    private static final long LOCK_HANDOVER_NANOS = 50_000;

    /**
     * A failed allocation costs a full collection, so the next attempt waits this long, plus a multiple of that cost.
     */
    private static final long LEAST_RETRY_NANOS = 50_000_000;

    private static final int RETRY_MULTIPLE = 4;
    private static final int LOCK_ATTEMPTS = 1_000;

    private final HeapSafeLock lock = new HeapSafeLock();
    final AtomicInteger lingering = new AtomicInteger();
    private final PoolState state;
    private final SchedulerClock clock;
    private final TimerHeap near = new TimerHeap();

    // Each is made under the lock when it is first needed, so that an unused scheduler is small.
    private volatile @Nullable FarTimers far;
    private volatile @Nullable DecoratedTimers decorated;
    private volatile @Nullable SpilledTimers spilled;
    private volatile @Nullable ImmediateTimers immediate;

    /** Whether the timer after the last one taken was due too. Plain, and pairs with nothing: it only saves a wait. */
    private boolean isNextDue;

    /** A recent reading of the clock. A timer that is due by then can be taken without reading the clock again. */
    @GuardedBy("lock")
    private long knownPast;

    /** Written under the lock. Opaque, and pairs with nothing: only a submission that comes after another has to see its number. */
    private final AtomicLong lastSequence = new AtomicLong();

    /** True while there are decorated timers, and perhaps for longer. Written under the lock. */
    private volatile boolean hasDecorated;

    /** When a poll must next check the decorated timers. */
    @GuardedBy("lock")
    private long decoratedEvent = SchedulerClock.NEVER;

    /** After an allocation has failed, optional allocations are skipped until this time. */
    @GuardedBy("lock")
    private long retryTime;

    /** When the first timer that had a delay may be due, or far timers must start moving. Written under the lock. */
    private volatile long nextEvent = SchedulerClock.NEVER;

    PendingTimers(PoolState state, SchedulerClock clock) {
        this.state = state;
        this.clock = clock;
    }

    /** Returns a time before which {@link #pollDue} has nothing to do. */
    long nextEvent() {
        return hasImmediate() ? 0 : nextEvent;
    }

    boolean hasImmediate() {
        ImmediateTimers timers = immediate;
        return timers != null && !timers.list.isEmpty();
    }

    /** Returns null until there has been a timer without a delay. */
    @Nullable
    ImmediateTimers immediate() {
        return immediate;
    }

    /** Returns how late the first timer is, or -1 if none is due. It is -1 too if the lock stays taken, as this does not wait for it. */
    long latenessNanos() {
        long now = clock.now();
        for (int attempt = 0; attempt < LOCK_ATTEMPTS && nextEvent() <= now; attempt++) {
            if (lock.tryLock()) {
                try {
                    return Math.max(now - earlyDeadline(now), -1);
                } finally {
                    lock.unlock();
                }
            }
            Thread.onSpinWait();
        }
        return -1;
    }

    /** Returns the first deadline, if that has passed. It moves only a few far timers, and so may give a later one. */
    @GuardedBy("lock")
    private long earlyDeadline(long now) {
        FarTimers buckets = far;
        if (buckets != null && buckets.earliest() <= Math.min(deadlineOf(firstNear()), now)) {
            tryMoveBatch(buckets, false, now);
        }
        DecoratedTimers timers = decorated;
        return Math.min(deadlineOf(firstNear()), timers == null ? SchedulerClock.NEVER : timers.earlyDeadline());
    }

    static boolean isImmediate(ScheduledTask<?> timer, long delayNanos) {
        return delayNanos <= 0 && !timer.isPeriodic() && !timer.isDecorated();
    }

    /** Adds a new timer that {@link #isImmediate}. If this throws, it added none. */
    void addImmediate(ScheduledTask<?> timer) {
        ImmediateTimers timers = immediate;
        (timers != null ? timers : makeImmediate()).add(timer, lastSequence.getOpaque());
    }

    private ImmediateTimers makeImmediate() {
        lock.lock();
        try {
            ImmediateTimers timers = immediate;
            if (timers == null) {
                timers = new ImmediateTimers(clock.parker);
                immediate = timers;
            }
            return timers;
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private void number(ScheduledTask<?> timer) {
        ImmediateTimers timers = immediate;
        lastSequence.setOpaque(
                timer.follow(Math.max(lastSequence.getOpaque(), timers == null ? 0 : timers.lastSequence())));
    }

    /** Adds any other new timer, and tells whether that may have brought the next event forward. If it throws, it added none. */
    boolean add(ScheduledTask<?> timer, long delayNanos) {
        if (timer.isDecorated()) {
            return addDecorated(timer, true);
        }
        FarTimers buckets = far;
        if (buckets != null && isFar(delayNanos) && buckets.addWithinBounds(timer, delayNanos)) {
            return false;
        }
        lock.lock();
        try {
            return insert(timer, delayNanos);
        } finally {
            lock.unlock();
        }
    }

    private static boolean isFar(long delayNanos) {
        return delayNanos >= 1L << TimerStripe.LEAST_MAGNITUDE;
    }

    /**
     * Creates the spill list. Call this before adding a periodic timer, since there may be no memory when it is
     * requeued.
     */
    void expectRepeats() {
        if (spilled == null) {
            lock.lock();
            try {
                if (spilled == null) {
                    spilled = new SpilledTimers();
                }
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
                return timer.isPeriodic() ? insertRepeat(timer) : insert(timer, deadline - clock.now());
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
                return insertNear(timer);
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
    private boolean insert(ScheduledTask<?> timer, long delayNanos) {
        if (!isFar(delayNanos)) {
            near.makeRoomFor(1);
            return insertNear(timer);
        }
        FarTimers buckets = far;
        if (buckets == null) {
            buckets = new FarTimers();
            far = buckets;
        }
        buckets.add(timer, delayNanos);
        return bringForward(nextMove(0));
    }

    @GuardedBy("lock")
    private boolean insertNear(ScheduledTask<?> timer) {
        long deadline = timer.deadline();
        number(timer);
        near.add(timer);
        return bringForward(deadline);
    }

    @GuardedBy("lock")
    private boolean insertRepeat(ScheduledTask<?> timer) {
        long now = clock.now();
        if (now >= retryTime) {
            try {
                return insert(timer, timer.deadline() - now);
            } catch (OutOfMemoryError heapIsFull) {
                backOff(now);
            }
        }
        SpilledTimers list = spilled;
        if (list == null || near.hasRoomFor(1)) {
            near.makeRoomFor(1);
            return insertNear(timer);
        }
        list.add((PeriodicTask) timer);
        return bringForward(timer.deadline());
    }

    @GuardedBy("lock")
    private void backOff(long attemptBegan) {
        long now = clock.now();
        retryTime = SchedulerClock.after(now, LEAST_RETRY_NANOS + RETRY_MULTIPLE * (now - attemptBegan));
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
            number(timer);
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
        if (condition == UNLESS_IT_MAY_LINGER && (timer.hasFlag(ScheduledTask.LINGERING) || tryLinger(timer))) {
            return null;
        }
        stopLingering(timer);
        return store.remove(timer) ? store : null;
    }

    private void stopLingering(ScheduledTask<?> timer) {
        if (timer.hasFlag(ScheduledTask.LINGERING)) {
            timer.setFlag(ScheduledTask.LINGERING, false);
            lingering.decrementAndGet();
        }
    }

    private boolean tryLinger(ScheduledTask<?> timer) {
        for (int count = lingering.get(); count < MOST_LINGERING; count = lingering.get()) {
            if (lingering.compareAndSet(count, count + 1)) {
                timer.setFlag(ScheduledTask.LINGERING, true);
                return true;
            }
        }
        return false;
    }

    /** Takes the first timer if it had no delay, and no other timer or thread is in the way. */
    @Nullable
    ScheduledTask<?> pollImmediate() {
        ImmediateTimers timers = immediate;
        Object result = timers == null ? null : timers.list.tryPollIf(this);
        if (!(result instanceof ScheduledTask<?> timer)) {
            return null;
        }
        // A canceller reads the slot after it has changed the future's state, so only in this case can it be using the
        // flags.
        if (timer.isCancelled()) {
            lock.lock();
            try {
                stopLingering(timer);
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
            if (deadlineOf(firstNear()) > knownPast) {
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
                return firstPlain(SchedulerClock.LATEST);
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
                        ScheduledTask<?> plain = firstPlain(Math.min(due, SchedulerClock.LATEST));
                        return plain != null && precedes(plain, firstDecorated, due) ? plain : firstDecorated;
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
            ScheduledTask<?> first = firstPlain(limit);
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
            ScheduledTask<?> plain, @Nullable ScheduledTask<?> firstDecorated, long decoratedDue) {
        return firstDecorated == null
                || plain.deadline() < decoratedDue
                || (plain.deadline() == decoratedDue && plain.wasSubmittedBefore(firstDecorated));
    }

    /** Returns the first timer that is not decorated, if it is due by the limit. */
    @GuardedBy("lock")
    private @Nullable ScheduledTask<?> firstPlain(long limit) {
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

    @GuardedBy("lock")
    private @Nullable ScheduledTask<?> firstNear() {
        ImmediateTimers timers = immediate;
        return timers == null ? firstDelayed() : ScheduledTask.earlier(firstDelayed(), timers.list.peek());
    }

    @GuardedBy("lock")
    private @Nullable ScheduledTask<?> firstDelayed() {
        SpilledTimers list = spilled;
        return list == null ? near.first() : ScheduledTask.earlier(near.first(), list.first());
    }

    private static long deadlineOf(@Nullable ScheduledTask<?> timer) {
        return timer == null ? SchedulerClock.NEVER : timer.deadline();
    }

    @GuardedBy("lock")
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

    @GuardedBy("lock")
    private void moveAhead() {
        FarTimers buckets = far;
        if (buckets != null && buckets.moveTime() <= knownPast) {
            tryMoveBatch(buckets, true, knownPast);
        }
        SpilledTimers list = spilled;
        if (list != null && list.size() > 0 && knownPast >= retryTime) {
            try {
                near.makeRoomFor(list.size());
                list.moveTo(near);
            } catch (OutOfMemoryError heapIsFull) {
                backOff(knownPast);
            }
        }
        // The lock is not fair, and moving a large bucket in one go would shut everyone else out.
        publishNextEvent(lock.hasQueuedThreads() ? knownPast + LOCK_HANDOVER_NANOS : 0);
    }

    @GuardedBy("lock")
    private void publishNextEvent(long noMoveBefore) {
        long event = Math.min(Math.min(deadlineOf(firstDelayed()), decoratedEvent), nextMove(noMoveBefore));
        nextEvent = event;
        isNextDue = event <= knownPast;
    }

    /**
     * Returns when a poll must next check the far timers. Moving them early can be postponed, but not past a deadline.
     */
    @GuardedBy("lock")
    private long nextMove(long notBefore) {
        FarTimers buckets = far;
        return buckets == null
                ? SchedulerClock.NEVER
                : Math.min(Math.max(buckets.moveTime(), Math.max(notBefore, retryTime)), buckets.earliest());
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
            return sizeWithoutFar() == 0 && !hasImmediate() && (far == null || far.isEmpty());
        } finally {
            lock.unlock();
        }
    }

    long size() {
        lock.lock();
        try {
            ImmediateTimers timers = immediate;
            return delayedSize() + (timers == null ? 0 : timers.list.size());
        } finally {
            lock.unlock();
        }
    }

    /** May count a timer that is moving twice or not at all. */
    long sizeWithoutLocking() {
        ImmediateTimers timers = immediate;
        return delayedSize() + (timers == null ? 0 : timers.list.sizeWithoutLocking());
    }

    private long delayedSize() {
        FarTimers buckets = far;
        return sizeWithoutFar() + (buckets == null ? 0 : buckets.size());
    }

    private long sizeWithoutFar() {
        SpilledTimers list = spilled;
        return (long) near.size() + decoratedSize() + (list == null ? 0 : list.size());
    }

    /** Copies every timer, in an order that makes it cheap to remove them in turn. */
    void copyTo(List<? super ScheduledTask<?>> target) {
        lock.lock();
        try {
            if (immediate != null) {
                immediate.copyTo(target);
            }
            near.copyTo(target);
            if (spilled != null) {
                spilled.copyTo(target);
            }
            if (decorated != null) {
                decorated.copyTo(target);
            }
            if (far != null) {
                far.copyTo(target);
            }
        } finally {
            lock.unlock();
        }
    }
}
