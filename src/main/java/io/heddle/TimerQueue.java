package io.heddle;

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
 * The scheduler's queue, as its workers and {@code getQueue} see it: the entries of the timers in a {@link Timetable}.
 * It has one rule to keep: whenever a caller that is not waiting brings the next event forward, the {@link Alarm} is told.
 *
 * <p>An operation makes sure of its stack and its memory before it changes anything, and nothing throws between taking a
 * timer and returning it.
 */
final class TimerQueue extends AbstractQueue<Runnable> implements BlockingQueue<Runnable> {
    /** Room for the timers that other threads add between the sizing of a list and its filling. */
    private static final int SLACK = 64;

    private final Scheduler scheduler;
    private final Timetable timetable;
    private final Alarm alarm;

    /** Whether one of the scheduler's own timers was ever queued as the entry of another. */
    private volatile boolean carriesOwnTimers;

    TimerQueue(Scheduler scheduler, Timeline timeline, Parker parker) {
        this.scheduler = scheduler;
        timetable = new Timetable(scheduler, timeline);
        alarm = new Alarm(timetable, timeline, parker);
    }

    void expectRepeats() {
        timetable.expectRepeats();
    }

    void addTimer(Timer<?> timer, long delayNanos) {
        if (timetable.add(timer, delayNanos)) {
            alarm.nextEventChanged();
        }
    }

    void reschedule(Timer<?> timer, long deadline) {
        if (timetable.reschedule(timer, deadline)) {
            alarm.nextEventChanged();
        }
    }

    boolean removeTimer(Timer<?> timer, int condition) {
        return timetable.remove(timer, condition);
    }

    private boolean removeTimer(Timer<?> timer) {
        return timetable.remove(timer, Timetable.ALWAYS);
    }

    long sizeWithoutLocking() {
        return timetable.sizeWithoutLocking();
    }

    /** Returns an empty list with room for all the timers. */
    <T> List<T> roomForAll() {
        return new ArrayList<>((int) Math.min(timetable.size() + SLACK, Integer.MAX_VALUE));
    }

    void copyTo(List<? super Timer<?>> target) {
        timetable.copyTo(target);
    }

    private List<Timer<?>> timers() {
        List<Timer<?>> timers = roomForAll();
        copyTo(timers);
        return timers;
    }

    /** Removes every timer, and leaves their entries in the empty list. If it throws, it has removed none. */
    List<Runnable> removeAllInto(List<Runnable> room) {
        copyTo(room);
        return replaceWithRemovedEntries(room);
    }

    /** Removes the entries that are not due within the delay, and returns them without cancelling them. */
    List<Runnable> removeDueAfter(long delayNanos) {
        StackRoom.require();
        List<Runnable> late = new ArrayList<>();
        for (Timer<?> timer : timers()) {
            if (timer.entry().getDelay(TimeUnit.NANOSECONDS) > delayNanos) {
                late.add(timer);
            }
        }
        return replaceWithRemovedEntries(late);
    }

    /** Works in place, so that there is room for whatever it removes. */
    private List<Runnable> replaceWithRemovedEntries(List<Runnable> timers) {
        int removed = 0;
        for (int index = 0; index < timers.size(); index++) {
            Timer<?> timer = (Timer<?>) timers.get(index);
            if (timetable.removeWithoutNotice(timer)) {
                timers.set(removed++, timer.entry());
            }
        }
        while (timers.size() > removed) {
            timers.remove(timers.size() - 1);
        }
        scheduler.queueMayBeEmptyQuietly();
        return timers;
    }

    /** Unlike a peek, this leaves far timers where they are. */
    boolean mayHaveDueTimer() {
        return timetable.nextEvent() <= scheduler.timeline().now();
    }

    @Override
    public boolean offer(Runnable task) {
        if (!(Arguments.notNull(task, "task") instanceof RunnableScheduledFuture<?> entry)) {
            throw new ClassCastException("task must be a RunnableScheduledFuture, but is a "
                    + task.getClass().getName());
        }
        StackRoom.require();
        Timer<?> own = asOwnTimer(entry);
        if (own != null && !own.isDecorated() && own.store == null) {
            reschedule(own, own.deadline());
        } else {
            if (own != null) {
                carriesOwnTimers = true;
            }
            DecorableTimer<?> carrier = new DecorableTimer<>(scheduler, Executors.callable(entry), 0);
            carrier.showAs(entry);
            addTimer(carrier, 0);
        }
        return true;
    }

    private @Nullable Timer<?> asOwnTimer(@Nullable Object entry) {
        return entry instanceof Timer<?> timer && timer.scheduler == scheduler ? timer : null;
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
        Timer<?> first = timetable.peek();
        return first == null ? null : first.entry();
    }

    @Override
    public @Nullable Runnable poll() {
        StackRoom.require();
        Timer<?> timer = timetable.pollDue();
        alarm.nextEventChanged();
        return handOut(timer);
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        StackRoom.require();
        return handOut(alarm.await(Arguments.notNull(unit, "unit").toNanos(timeout)));
    }

    @Override
    public Runnable take() throws InterruptedException {
        StackRoom.require();
        Runnable entry = null;
        while (entry == null) {
            entry = handOut(alarm.await(Parker.FOREVER));
        }
        return entry;
    }

    private @Nullable Runnable handOut(@Nullable Timer<?> timer) {
        if (timer == null) {
            return null;
        }
        if (timetable.mayBeEmpty()) {
            scheduler.queueMayBeEmptyQuietly();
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
        timetable.reserveSlot();
        try {
            while (drained < maxElements && drainOne(target)) {
                drained++;
            }
        } finally {
            timetable.releaseSlot();
            alarm.nextEventChanged();
        }
        scheduler.queueMayBeEmpty();
        return drained;
    }

    private boolean drainOne(Collection<? super Runnable> target) {
        Timer<?> timer = timetable.pollDue();
        if (timer == null) {
            return false;
        }
        try {
            target.add(timer.entry());
            return true;
        } catch (Throwable refusal) {
            timetable.putBack(timer);
            throw refusal;
        }
    }

    @Override
    public int size() {
        StackRoom.require();
        return (int) Math.min(timetable.size(), Integer.MAX_VALUE);
    }

    @Override
    public boolean isEmpty() {
        return timetable.isEmpty();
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
        for (Timer<?> timer = find(entry); timer != null; timer = find(entry)) {
            if (removeTimer(timer)) {
                if (timer.isDecorated()) {
                    timetable.tidyDecorated();
                }
                return true;
            }
        }
        return false;
    }

    /** Takes constant time for the scheduler's own timers. Any other entry has to be searched for. */
    private @Nullable Timer<?> find(Object entry) {
        Timer<?> own = asOwnTimer(entry);
        if (own != null) {
            if (!own.isDecorated() && own.store != null) {
                return own;
            }
            return carriesOwnTimers ? timetable.findDecorated(own) : null;
        }
        Timer<?> same = timetable.findDecorated(entry);
        if (same != null) {
            return same;
        }
        for (Timer<?> timer : timers()) {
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
        for (Timer<?> timer : timers()) {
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
        Iterator<Timer<?>> snapshot = timers().iterator();
        return new Iterator<>() {
            private @Nullable Timer<?> last;

            @Override
            public boolean hasNext() {
                return snapshot.hasNext();
            }

            @Override
            public Runnable next() {
                Timer<?> timer = snapshot.next();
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
