package io.heddle;

import io.heddle.Timetable.Unless;
import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The scheduler's queue, as its workers and {@code getQueue} see it: the entries of the timers in a {@link Timetable}.
 * It has one rule to keep: whenever a caller that is not waiting brings the next event forward, the {@link Alarm} is told.
 */
final class TimerQueue extends AbstractQueue<Runnable> implements BlockingQueue<Runnable> {
    private final Scheduler scheduler;
    private final Timetable timetable;
    private final Alarm alarm;
    private final Runnable whenMaybeEmpty;

    /** The callback runs whenever the last entry may have gone. */
    TimerQueue(Scheduler scheduler, Timeline timeline, Parker parker, Runnable whenMaybeEmpty) {
        this.scheduler = scheduler;
        this.whenMaybeEmpty = whenMaybeEmpty;
        timetable = new Timetable(timeline, whenMaybeEmpty);
        alarm = new Alarm(timetable, timeline, parker);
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

    boolean removeTimer(Timer<?> timer, Unless unless) {
        return timetable.remove(timer, unless);
    }

    private boolean removeTimer(Timer<?> timer) {
        return timetable.remove(timer, Unless.NOTHING);
    }

    long sizeWithoutLocking() {
        return timetable.sizeWithoutLocking();
    }

    List<Timer<?>> timers() {
        return timetable.snapshot();
    }

    /** Removes the entries that are not due within the delay, and returns them without cancelling them. */
    List<Runnable> removeDueAfter(long delayNanos) {
        List<Timer<?>> late = new ArrayList<>();
        for (Timer<?> timer : timers()) {
            if (timer.entry().getDelay(TimeUnit.NANOSECONDS) > delayNanos) {
                late.add(timer);
            }
        }
        List<Runnable> removed = new ArrayList<>(late.size());
        for (Timer<?> timer : late) {
            if (removeTimer(timer)) {
                removed.add(timer.entry());
            }
        }
        return removed;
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
        Timer<?> own = asOwnTimer(entry);
        if (own != null && own.store == null) {
            reschedule(own, own.deadline());
        } else {
            DecorableTimer<?> carrier = new DecorableTimer<>(scheduler, () -> entry, 0);
            carrier.showAs(entry);
            addTimer(carrier, 0);
        }
        return true;
    }

    private @Nullable Timer<?> asOwnTimer(@Nullable Object entry) {
        return entry instanceof Timer<?> timer && timer.scheduler == scheduler && !timer.isDecorated() ? timer : null;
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
        Timer<?> first = timetable.peek();
        return first == null ? null : first.entry();
    }

    @Override
    public @Nullable Runnable poll() {
        Timer<?> timer = timetable.pollDue();
        alarm.nextEventChanged();
        return handOut(timer);
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        return handOut(alarm.await(Arguments.notNull(unit, "unit").toNanos(timeout)));
    }

    @Override
    public Runnable take() throws InterruptedException {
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
        whenMaybeEmpty.run();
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
        int drained = 0;
        while (drained < maxElements) {
            Timer<?> timer = timetable.pollDue();
            if (timer == null) {
                break;
            }
            try {
                target.add(timer.entry());
            } catch (Throwable refusal) {
                reschedule(timer, timer.deadline());
                throw refusal;
            }
            drained++;
        }
        alarm.nextEventChanged();
        whenMaybeEmpty.run();
        return drained;
    }

    @Override
    public int size() {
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
        Timer<?> own = asOwnTimer(entry);
        return own != null ? own.store != null : super.contains(entry);
    }

    @Override
    public boolean remove(@Nullable Object entry) {
        Timer<?> own = asOwnTimer(entry);
        if (own != null) {
            return removeTimer(own);
        }
        return entry != null
                && timetable.snapshot().stream().anyMatch(timer -> entry.equals(timer.entry()) && removeTimer(timer));
    }

    @Override
    public boolean removeIf(Predicate<? super Runnable> filter) {
        Arguments.notNull(filter, "filter");
        boolean removed = false;
        for (Timer<?> timer : timers()) {
            removed |= filter.test(timer.entry()) && removeTimer(timer);
        }
        return removed;
    }

    @Override
    public void clear() {
        timers().forEach(this::removeTimer);
    }

    @Override
    public Spliterator<Runnable> spliterator() {
        return Spliterators.spliterator(this, Spliterator.CONCURRENT | Spliterator.NONNULL);
    }

    @Override
    public Iterator<Runnable> iterator() {
        Iterator<Timer<?>> snapshot = timetable.snapshot().iterator();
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
                removeTimer(last);
                last = null;
            }
        };
    }
}
