package io.heddle.internal.timer;

import static io.heddle.internal.timer.TimerHeap.LEAST_CAPACITY;
import static io.heddle.internal.timer.TimerHeap.parentOf;

import io.heddle.internal.engine.PoolState;
import io.heddle.internal.sync.HeapSafeLock;
import io.heddle.internal.util.Failures;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/**
 * Holds the timers that are ordered by user code. A timer's <em>entry</em> is the future that the queue shows for it,
 * such as the result of {@code decorateTask}, and these entries have their own {@code compareTo}.
 *
 * <p>A comparison could deadlock: it may wait for a monitor whose holder is cancelling or scheduling. So it never runs
 * under the <em>main lock</em>, the lock of {@link PendingTimers} that guards every change here. It runs under
 * {@link #orderLock}, so that two comparisons cannot wait for each other's entries. Only a thread that takes or peeks
 * ever waits for the order lock.
 *
 * <p>Adding and removing must therefore work without comparing. A removal leaves a hole in the binary heap, and a timer
 * can be appended behind the heap, unsorted, as an <em>arrival</em>. The invariant is that no timer in the heap
 * precedes one above it.
 *
 * <p>The holder of the order lock sorts the arrivals in and fills the holes, in two steps. First it makes a
 * <em>plan</em>: it reads the array without the main lock, and compares entries to find where a timer belongs. Then it
 * takes the main lock, checks that the plan still applies, and moves the timers. The unlocked reads are plain and pair
 * with nothing, because the check discards a plan made from stale values. If a comparison throws, nothing has moved.
 *
 * <pre>
 * | heap, with holes | empty | arrivals, with holes | empty |
 * 0               ordered  firstArrival            used
 * </pre>
 */
final class DecoratedTimers implements ScheduledTask.Store {
    /** The heap index of a timer whose place has not been found yet. */
    static final int UNPLACED = -1;

    /** If two readings of the clock are further apart than this, the thread was delayed, and it measures again. */
    private static final long PROMPT_NANOS = 10_000;

    private static final int SLOTS_GLANCED_AT = 32;
    private static final int READING_ATTEMPTS = 3;

    final HeapSafeLock orderLock = new HeapSafeLock();

    private final SchedulerClock clock;
    private final PoolState state;
    private final Lock lock;
    private final TimerHeap near;

    private volatile @Nullable ScheduledTask<?>[] slots = new ScheduledTask<?>[LEAST_CAPACITY];
    private int ordered;
    private int firstArrival;
    private int used;
    private int size;
    private int shrinkBelow;

    /** Counts the calls of {@link #rebuild}, each of which invalidates any plan in progress. */
    private volatile int rebuilds;

    // What the current plan assumes. The order lock guards these.
    private int plannedRebuilds;
    private int plannedOrdered;
    private boolean comparedRemovedTimer;

    /** The number of rebuilds when the arrivals were last sorted in. The order lock guards it. */
    private int sortedRebuilds;

    /** Whether the entry last given to {@link #dueTime} had no delay left. The order lock guards it. */
    private boolean wasDue;

    /** {@code lock} is the main lock. For each slot that is reserved in the near heap, one is kept free here too. */
    DecoratedTimers(SchedulerClock clock, PoolState state, Lock lock, TimerHeap near) {
        this.clock = clock;
        this.state = state;
        this.lock = lock;
        this.near = near;
    }

    // The methods from here need the main lock, and run no user code.

    /** Exact under the main lock. Without it the read is plain, pairs with nothing, and gives a recent value. */
    int size() {
        return size;
    }

    @Override
    public boolean seemsEmpty() {
        return size == 0;
    }

    boolean hasArrivals() {
        return firstArrival < used;
    }

    /**
     * A periodic timer must be able to return after its run even if memory has run out, so each worker gets a spare
     * slot.
     */
    private int spareSlots() {
        return state.workerCount() + near.reserved();
    }

    /** Makes room for a new timer, in addition to the spare slots. */
    void makeRoom() {
        int needed = size + 1 + spareSlots();
        if (needed > slots.length) {
            resize(needed + needed / 2);
        }
    }

    /**
     * Adds a timer at the place that {@link #findPlace} gave, or else as an arrival.
     *
     * @return whether it is in the heap
     */
    boolean add(ScheduledTask<?> timer, int place) {
        if (used == slots.length) {
            freeLastSlot();
        }
        boolean placed = place != UNPLACED && planApplies() && used == ordered;
        if (placed) {
            rise(timer, ordered++, place);
            firstArrival = ordered;
        } else {
            put(used, timer);
        }
        used++;
        size++;
        timer.store = this;
        // Rising may have pulled a hole down to the end of the heap.
        trim();
        return placed;
    }

    private void freeLastSlot() {
        if (size > used / 2) {
            try {
                resize(used + used / 2);
                return;
            } catch (OutOfMemoryError heapIsFull) {
                if (size == used) {
                    throw heapIsFull;
                }
            }
        }
        // A rebuild restarts the sorting. If steady scheduling and cancelling could force that, no timer would ever
        // fire, so it is the last resort.
        compactArrivals();
        if (used >= slots.length - slots.length / 4) {
            rebuild();
        }
    }

    /** Closes the holes among the arrivals and the gap in front of them, and leaves the heap as it is. */
    private void compactArrivals() {
        int kept = ordered;
        for (int index = firstArrival; index < used; index++) {
            ScheduledTask<?> timer = slots[index];
            slots[index] = null;
            if (timer != null) {
                put(kept++, timer);
            }
        }
        firstArrival = ordered;
        used = kept;
    }

    @Override
    public boolean remove(ScheduledTask<?> timer) {
        slots[timer.index] = null;
        size--;
        timer.store = null;
        trim();
        if (size < shrinkBelow && size + spareSlots() < shrinkBelow) {
            shrink();
        }
        return true;
    }

    /** Drops the holes at the end of the heap and in front of the arrivals. */
    private void trim() {
        while (ordered > 0 && slots[ordered - 1] == null) {
            ordered--;
        }
        while (firstArrival < used && slots[firstArrival] == null) {
            firstArrival++;
        }
        if (firstArrival == used) {
            firstArrival = ordered;
            used = ordered;
        }
    }

    private void shrink() {
        int capacity = Math.max(2 * shrinkBelow, LEAST_CAPACITY);
        if (used > capacity) {
            rebuild();
        }
        try {
            resize(capacity);
        } catch (OutOfMemoryError heapIsFull) {
            // Each attempt costs a full collection, so the next waits until half of the timers have gone.
            shrinkBelow /= 2;
        }
    }

    private void resize(int capacity) {
        slots = Arrays.copyOf(slots, capacity);
        shrinkBelow = capacity > LEAST_CAPACITY ? capacity / 4 : 0;
    }

    /** Closes every hole. That breaks the heap's order, so all timers become arrivals again. */
    private void rebuild() {
        ordered = 0;
        firstArrival = 0;
        compactArrivals();
        int count = rebuilds;
        rebuilds = count + 1;
    }

    /** Tells the holder of the order lock whether the timer that {@link #first} returned is still the first. */
    boolean isFirst(@Nullable ScheduledTask<?> timer) {
        return sortedRebuilds == rebuilds && (timer == null ? ordered == 0 : ordered > 0 && slots[0] == timer);
    }

    /** Returns a timer whose entry is this same object, or null. */
    @Nullable
    ScheduledTask<?> find(Object entry) {
        for (int index = 0; index < used; index++) {
            ScheduledTask<?> timer = slots[index];
            if (timer != null && timer.entry() == entry) {
                return timer;
            }
        }
        return null;
    }

    /** Copies the last first, so that removing them in turn leaves no holes. */
    void copyTo(List<? super ScheduledTask<?>> target) {
        for (int index = used - 1; index >= 0; index--) {
            ScheduledTask<?> timer = slots[index];
            if (timer != null) {
                target.add(timer);
            }
        }
    }

    private boolean planApplies() {
        return !comparedRemovedTimer && plannedRebuilds == rebuilds && plannedOrdered == ordered;
    }

    private void put(int index, @Nullable ScheduledTask<?> timer) {
        slots[index] = timer;
        if (timer != null) {
            timer.index = index;
        }
    }

    /** Puts the timer at {@code target}, and moves all on the way there from the gap down one level. */
    private void rise(ScheduledTask<?> timer, int gap, int target) {
        for (int place = gap; place > target; place = parentOf(place)) {
            put(place, slots[parentOf(place)]);
        }
        put(target, timer);
    }

    /** Puts the timer at {@code target}, and moves all on the way there from the gap up one level. */
    private void sink(ScheduledTask<?> timer, int gap, int target) {
        ScheduledTask<?> carried = timer;
        for (int place = target; place > gap; place = parentOf(place)) {
            ScheduledTask<?> displaced = slots[place];
            put(place, carried);
            carried = displaced;
        }
        put(gap, carried);
    }

    // The methods from here run user code, so the caller must not hold the main lock.

    /** Takes the order lock if it is free. A comparison that calls back into the scheduler finds it taken. */
    boolean tryLockOrder() {
        return !orderLock.isHeldByCurrentThread() && orderLock.tryLock();
    }

    /**
     * Converts an entry's delay to a time on the scheduler's clock, erring on the late side. It needs the order lock.
     */
    long dueTime(ScheduledTask<?> timer) {
        long due = SchedulerClock.NEVER;
        for (int attempt = 0; attempt < READING_ATTEMPTS; attempt++) {
            long before = clock.now();
            long delay = timer.entry().getDelay(TimeUnit.NANOSECONDS);
            long after = clock.now();
            wasDue = delay <= 0;
            due = Math.min(due, endOf(delay, after));
            long own = timer.deadline();
            if (endOf(delay, before) <= own && own <= due) {
                // Most entries delegate getDelay to their timer, whose deadline is exact.
                return own;
            }
            if (after - before <= PROMPT_NANOS) {
                break;
            }
        }
        return due;
    }

    private static long endOf(long delay, long start) {
        return delay > 0 ? SchedulerClock.after(start, delay) : start + Math.max(delay, -start);
    }

    /** Tells whether the latest call of {@link #dueTime} found no delay left. */
    boolean wasDue() {
        return wasDue;
    }

    /** Returns where a timer that is not here yet belongs, for {@link #add}. It needs the order lock. */
    int findPlace(ScheduledTask<?> timer) {
        if (hasArrivals()) {
            sortArrivalsIn();
        }
        @Nullable ScheduledTask<?>[] view = beginPlan();
        return plannedOrdered > view.length ? UNPLACED : highestPlace(view, timer, plannedOrdered);
    }

    /** Returns the earliest deadline near the top of the heap and among the oldest arrivals, without comparing entries. It needs the main lock. */
    long earlyDeadline() {
        long earliest = SchedulerClock.NEVER;
        for (int offset = 0; offset < SLOTS_GLANCED_AT; offset++) {
            earliest = Math.min(earliest, Math.min(deadlineAt(offset), deadlineAt(ordered + offset)));
        }
        return earliest;
    }

    private long deadlineAt(int index) {
        ScheduledTask<?> timer = index < slots.length ? slots[index] : null;
        return timer == null ? SchedulerClock.NEVER : timer.deadline();
    }

    /** Returns the first of the timers that were here when the call began. It needs the order lock. */
    @Nullable
    ScheduledTask<?> first() {
        sortArrivalsIn();
        while (ordered > 0) {
            ScheduledTask<?> top = slots[0];
            if (top != null) {
                return top;
            }
            fillHole();
        }
        return null;
    }

    private @Nullable ScheduledTask<?>[] beginPlan() {
        comparedRemovedTimer = false;
        plannedRebuilds = rebuilds;
        plannedOrdered = ordered;
        return slots;
    }

    /** Sorts the arrivals into the heap. Busy submitters could keep a worker here for ever, so later ones are left. */
    private void sortArrivalsIn() {
        int end = UNPLACED;
        while (true) {
            ScheduledTask<?> arrival;
            @Nullable ScheduledTask<?>[] view;
            int from;
            lock.lock();
            try {
                if (end == UNPLACED || sortedRebuilds != rebuilds) {
                    sortedRebuilds = rebuilds;
                    end = used;
                }
                from = firstArrival;
                arrival = from < Math.min(end, used) ? slots[from] : null;
                view = beginPlan();
            } finally {
                lock.unlock();
            }
            if (arrival == null) {
                return;
            }
            sortIn(view, arrival, from);
        }
    }

    private void sortIn(@Nullable ScheduledTask<?>[] view, ScheduledTask<?> arrival, int from) {
        long plannedDeadline = arrival.deadline();
        int place;
        try {
            place = highestPlace(view, arrival, plannedOrdered);
        } catch (VirtualMachineError mayPass) {
            throw mayPass;
        } catch (Throwable failure) {
            // The call that scheduled it has returned, so there is no caller to throw to. Leaving the timer here would
            // make every later poll fail.
            Failures.report(failure);
            arrival.scheduler.drop(arrival);
            return;
        }
        lock.lock();
        try {
            // During the comparisons the array may have shrunk, and a periodic timer may have run and come back to the
            // same index with a new deadline.
            boolean isStillNext = from == firstArrival && from < used && slots[from] == arrival;
            if (planApplies() && isStillNext && arrival.deadline() == plannedDeadline) {
                slots[from] = null;
                firstArrival++;
                rise(arrival, ordered++, place);
                trim();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Fills the hole at the top with the last timer. If a lower hole is in the way, it fills that one instead. */
    private void fillHole() {
        @Nullable ScheduledTask<?>[] view = beginPlan();
        int last = plannedOrdered - 1;
        ScheduledTask<?> filler = last >= 0 && last < view.length ? view[last] : null;
        int gap = 0;
        int place = 0;
        while (filler != null && place < last / 2) {
            int child = 2 * place + 1;
            int sibling = Math.min(child + 1, last - 1);
            ScheduledTask<?> earlier = view[child];
            ScheduledTask<?> other = view[sibling];
            if (earlier == null || other == null) {
                gap = earlier == null ? child : sibling;
                place = gap;
                continue;
            }
            if (other != earlier && precedes(other, earlier)) {
                earlier = other;
                child = sibling;
            }
            boolean sinks = precedes(earlier, filler);
            checkStillAt(view, 2 * place + 1);
            checkStillAt(view, sibling);
            if (!sinks) {
                break;
            }
            place = child;
        }
        if (filler != null && place == gap) {
            place = highestPlace(view, filler, gap);
        }
        moveLast(filler, gap, place);
    }

    private void moveLast(@Nullable ScheduledTask<?> filler, int gap, int target) {
        lock.lock();
        try {
            if (filler == null || !planApplies() || slots[ordered - 1] != filler || slots[gap] != null) {
                return;
            }
            slots[--ordered] = null;
            if (target > gap) {
                sink(filler, gap, target);
            } else {
                rise(filler, gap, target);
            }
            trim();
        } finally {
            lock.unlock();
        }
    }

    /** Returns the index to which a timer would rise from the gap, passing over holes. It moves nothing. */
    private int highestPlace(@Nullable ScheduledTask<?>[] view, ScheduledTask<?> timer, int gap) {
        int place = gap;
        for (int below = gap; below > 0; below = parentOf(below)) {
            ScheduledTask<?> above = view[parentOf(below)];
            if (above != null) {
                boolean rises = precedes(timer, above);
                checkStillAt(view, parentOf(below));
                if (!rises) {
                    break;
                }
                place = parentOf(below);
            }
        }
        return place;
    }

    /**
     * An entry's delay may change once it is removed, so a comparison counts only if the timer is still here
     * afterwards.
     */
    private void checkStillAt(@Nullable ScheduledTask<?>[] view, int index) {
        ScheduledTask<?> timer = view[index];
        comparedRemovedTimer |= timer == null || timer.store != this || timer.index != index;
    }

    private static boolean precedes(ScheduledTask<?> one, ScheduledTask<?> other) {
        int order = one.entry().compareTo(other.entry());
        return order < 0 || (order == 0 && one.wasSubmittedBefore(other));
    }
}
