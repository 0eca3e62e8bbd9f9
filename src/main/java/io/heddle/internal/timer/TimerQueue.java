package io.heddle.internal.timer;

import io.heddle.internal.engine.PoolState;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.Failures;
import io.heddle.internal.util.StackRoom;
import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The scheduler's queue, as its workers and {@code getQueue} see it. Its elements are the
 * {@linkplain ScheduledTask#entry entries} of the timers in {@link PendingTimers}, which does the locking.
 *
 * <p>A sleeping worker must not miss an earlier deadline. So whenever a caller that is not itself waiting brings the
 * next event forward, this class tells {@link TimerWaiters}.
 *
 * <p>An error must not lose a timer. So an operation checks for stack space and allocates before it changes anything,
 * and nothing throws between taking a timer and returning it.
 */
final class TimerQueue extends AbstractQueue<Runnable> implements BlockingQueue<Runnable> {
    /** Room for the timers that other threads add between the sizing of a list and its filling. */
    private static final int SLACK = 64;

    private final SchedulerClock clock;
    final PendingTimers pending;
    private final TimerWaiters waiters;

    /** Whether one of the scheduler's own timers was ever queued as the entry of another. */
    private volatile boolean holdsOwnTimersAsEntries;

    /**
     * Set once during the pool's construction. It cannot be final: the scheduler needs the engine, which needs this
     * queue.
     */
    @SuppressWarnings("NullAway.Init")
    private ScheduledTask.Owner scheduler;

    TimerQueue(PoolState state, SchedulerClock clock, Parker parker) {
        this.clock = clock;
        pending = new PendingTimers(state, clock);
        waiters = new TimerWaiters(pending, clock, parker);
    }

    void attachTo(ScheduledTask.Owner owner) {
        scheduler = owner;
    }

    SchedulerClock clock() {
        return clock;
    }

    /**
     * The pool's {@code terminated} hook may throw, which would lose the timers that the caller has removed, so this
     * reports it.
     */
    private void queueMayBeEmptyQuietly() {
        try {
            scheduler.queueMayBeEmpty();
        } catch (Throwable failure) {
            Failures.report(failure);
        }
    }

    void expectRepeats() {
        pending.expectRepeats();
    }

    void addTimer(ScheduledTask<?> timer, long delayNanos) {
        if (PendingTimers.isImmediate(timer, delayNanos)) {
            pending.addImmediate(timer);
            waiters.immediateAdded();
        } else if (pending.add(timer, delayNanos)) {
            waiters.nextEventChanged();
        }
    }

    void reschedule(ScheduledTask<?> timer, long deadline) {
        if (pending.reschedule(timer, deadline)) {
            waiters.nextEventChanged();
        }
    }

    boolean removeTimer(ScheduledTask<?> timer, int condition) {
        return pending.remove(timer, condition);
    }

    private boolean removeTimer(ScheduledTask<?> timer) {
        return pending.remove(timer, PendingTimers.ALWAYS);
    }

    long sizeWithoutLocking() {
        return pending.sizeWithoutLocking();
    }

    /** Returns an empty list with room for all the timers. */
    <T> List<T> roomForAll() {
        return new ArrayList<>((int) Math.min(pending.size() + SLACK, Integer.MAX_VALUE));
    }

    void copyTo(List<? super ScheduledTask<?>> target) {
        pending.copyTo(target);
    }

    private List<ScheduledTask<?>> timers() {
        List<ScheduledTask<?>> timers = roomForAll();
        copyTo(timers);
        return timers;
    }

    /** Removes every timer, and leaves their entries in the empty list. If it throws, it has removed none. */
    void removeAllInto(List<Runnable> room) {
        try {
            copyTo(room);
        } catch (Throwable noRoom) {
            room.clear();
            throw noRoom;
        }
        List<Runnable> unused = replaceWithRemovedEntries(room);
    }

    /** Removes the entries that are not due within the delay, and returns them without cancelling them. */
    List<Runnable> removeDueAfter(long delayNanos) {
        StackRoom.requireDouble();
        List<Runnable> late = new ArrayList<>();
        for (ScheduledTask<?> timer : timers()) {
            if (timer.entry().getDelay(TimeUnit.NANOSECONDS) > delayNanos) {
                late.add(timer);
            }
        }
        return replaceWithRemovedEntries(late);
    }

    /**
     * Removes the listed timers and returns their entries. It reuses the list, so it cannot run out of memory halfway.
     */
    private List<Runnable> replaceWithRemovedEntries(List<Runnable> timers) {
        int removed = 0;
        for (int index = 0; index < timers.size(); index++) {
            ScheduledTask<?> timer = (ScheduledTask<?>) timers.get(index);
            if (pending.removeWithoutNotice(timer)) {
                timers.set(removed++, timer.entry());
            }
        }
        while (timers.size() > removed) {
            timers.remove(timers.size() - 1);
        }
        queueMayBeEmptyQuietly();
        return timers;
    }

    /** Unlike a peek, this leaves far timers where they are. */
    boolean mayHaveDueTimer() {
        return pending.nextEvent() <= clock.now();
    }

    long latenessNanos() {
        StackRoom.require();
        return pending.latenessNanos();
    }

    @Override
    public boolean offer(Runnable task) {
        if (!(Arguments.notNull(task, "task") instanceof RunnableScheduledFuture<?> entry)) {
            throw new ClassCastException("task must be a RunnableScheduledFuture, but is a "
                    + task.getClass().getName());
        }
        StackRoom.require();
        ScheduledTask<?> own = asOwnTimer(entry);
        if (own != null && !own.isDecorated() && own.store == null) {
            reschedule(own, own.deadline());
        } else {
            if (own != null) {
                holdsOwnTimersAsEntries = true;
            }
            DecorableTask<?> holder = new DecorableTask<>(scheduler, Executors.callable(entry), entry, 0);
            holder.showAs(entry);
            addTimer(holder, 0);
        }
        return true;
    }

    private @Nullable ScheduledTask<?> asOwnTimer(@Nullable Object entry) {
        return entry instanceof ScheduledTask<?> timer && timer.scheduler == scheduler ? timer : null;
    }

    @Override
    public boolean offer(Runnable task, long timeout, TimeUnit unit) {
        return offer(task);
    }

    @Override
    public void put(Runnable task) {
        offer(task);
    }

    @Override
    public @Nullable Runnable peek() {
        StackRoom.require();
        ScheduledTask<?> first = pending.peek();
        return first == null ? null : first.entry();
    }

    @Override
    public @Nullable Runnable poll() {
        StackRoom.require();
        ScheduledTask<?> timer = pending.pollDue();
        waiters.nextEventChanged();
        return handOut(timer);
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        StackRoom.require();
        return handOut(waiters.await(Arguments.notNull(unit, "unit").toNanos(timeout)));
    }

    @Override
    public Runnable take() throws InterruptedException {
        StackRoom.require();
        Runnable entry = null;
        while (entry == null) {
            entry = handOut(waiters.await(Parker.FOREVER));
        }
        return entry;
    }

    /** Takes a due timer for a worker, unless that might mean waiting for another thread. */
    @Nullable
    Runnable pollUncontended() {
        ScheduledTask<?> timer = pending.pollImmediate();
        return timer != null ? handOut(timer) : pending.isWorthPolling() ? poll() : null;
    }

    private @Nullable Runnable handOut(@Nullable ScheduledTask<?> timer) {
        if (timer == null) {
            return null;
        }
        if (pending.mayBeEmpty()) {
            queueMayBeEmptyQuietly();
        }
        return timer.entry();
    }

    @Override
    public int drainTo(Collection<? super Runnable> target) {
        return drainTo(target, Integer.MAX_VALUE);
    }

    @Override
    public int drainTo(Collection<? super Runnable> target, int maxElements) {
        if (Arguments.notNull(target, "target") == this) {
            throw new IllegalArgumentException("target must not be this queue");
        }
        StackRoom.require();
        int drained = 0;
        pending.reserveSlot();
        try {
            while (drained < maxElements && drainOne(target)) {
                drained++;
            }
        } finally {
            pending.releaseSlot();
            waiters.nextEventChanged();
        }
        scheduler.queueMayBeEmpty();
        return drained;
    }

    private boolean drainOne(Collection<? super Runnable> target) {
        ScheduledTask<?> timer = pending.pollDue();
        if (timer == null) {
            return false;
        }
        try {
            target.add(timer.entry());
            return true;
        } catch (Throwable refusal) {
            pending.putBack(timer);
            throw refusal;
        }
    }

    @Override
    public int size() {
        StackRoom.require();
        return (int) Math.min(pending.size(), Integer.MAX_VALUE);
    }

    @Override
    public boolean isEmpty() {
        return pending.isEmpty();
    }

    @Override
    public int remainingCapacity() {
        return Integer.MAX_VALUE;
    }

    @Override
    public boolean contains(@Nullable Object entry) {
        StackRoom.require();
        return entry != null && find(entry) != null;
    }

    @Override
    public boolean remove(@Nullable Object entry) {
        StackRoom.require();
        if (entry == null) {
            return false;
        }
        for (ScheduledTask<?> timer = find(entry); timer != null; timer = find(entry)) {
            if (removeTimer(timer)) {
                if (timer.isDecorated()) {
                    pending.tidyDecorated();
                }
                return true;
            }
        }
        return false;
    }

    /** Takes constant time for the scheduler's own timers. Any other entry has to be searched for. */
    private @Nullable ScheduledTask<?> find(Object entry) {
        ScheduledTask<?> own = asOwnTimer(entry);
        if (own != null) {
            if (!own.isDecorated() && own.isQueued()) {
                return own;
            }
            return holdsOwnTimersAsEntries ? pending.findDecorated(own) : null;
        }
        ScheduledTask<?> same = pending.findDecorated(entry);
        if (same != null) {
            return same;
        }
        for (ScheduledTask<?> timer : timers()) {
            if (entry.equals(timer.entry())) {
                return timer;
            }
        }
        return null;
    }

    @Override
    public boolean removeIf(Predicate<? super Runnable> filter) {
        Arguments.notNull(filter, "filter");
        StackRoom.require();
        boolean removed = false;
        for (ScheduledTask<?> timer : timers()) {
            removed |= filter.test(timer.entry()) && removeTimer(timer);
        }
        return removed;
    }

    @Override
    public void clear() {
        StackRoom.require();
        removeAllInto(roomForAll());
    }

    @Override
    public Spliterator<Runnable> spliterator() {
        StackRoom.require();
        return Spliterators.spliterator(this, Spliterator.CONCURRENT | Spliterator.NONNULL);
    }

    @Override
    public Iterator<Runnable> iterator() {
        StackRoom.require();
        Iterator<ScheduledTask<?>> snapshot = timers().iterator();
        return new Iterator<>() {
            private @Nullable ScheduledTask<?> last;

            @Override
            public boolean hasNext() {
                return snapshot.hasNext();
            }

            @Override
            public Runnable next() {
                ScheduledTask<?> timer = snapshot.next();
                last = timer;
                return timer.entry();
            }

            @Override
            public void remove() {
                if (last == null) {
                    throw new IllegalStateException("remove must follow next");
                }
                StackRoom.require();
                removeTimer(last);
                last = null;
            }
        };
    }
}
