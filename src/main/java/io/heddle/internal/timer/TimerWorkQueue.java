package io.heddle.internal.timer;

import io.heddle.internal.engine.PoolState;
import io.heddle.internal.queue.BlockingWorkQueue;
import io.heddle.internal.sync.Parker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scheduler's queue as the engine uses it. */
public final class TimerWorkQueue extends BlockingWorkQueue {
    final TimerQueue timers;

    public TimerWorkQueue(PoolState state, Parker parker) {
        this(new TimerQueue(state, new SchedulerClock(parker), parker));
    }

    private TimerWorkQueue(TimerQueue timers) {
        super(timers);
        this.timers = timers;
    }

    @Override
    public Taker newTaker() {
        return new TimerTaker();
    }

    /** The queue finds its own timers by identity, and in constant time. */
    @Override
    public boolean withdraw(Runnable entry) {
        return entry instanceof ScheduledTask ? timers.remove(entry) : super.withdraw(entry);
    }

    @Override
    public void drainTo(List<Runnable> entries) {
        timers.removeAllInto(entries);
    }

    @Override
    public List<Runnable> removeDueAfter(long delayNanos) {
        return timers.removeDueAfter(delayNanos);
    }

    @Override
    public boolean hasDueTask() {
        return timers.mayHaveDueTimer();
    }

    @Override
    public int sizeWithoutLocking() {
        return (int) Math.min(timers.sizeWithoutLocking(), Integer.MAX_VALUE);
    }

    @Override
    public long oldestWaitNanos() {
        return timers.latenessNanos();
    }

    @Override
    public boolean holdsTimers() {
        return true;
    }

    private final class TimerTaker extends BlockingTaker {
        private boolean isInARun;

        TimerTaker() {
            super(timers);
        }

        @Override
        public @Nullable Runnable pollNow() {
            Runnable timer = timers.pollUncontended();
            if (timer == null && isInARun && timers.pending.immediate() != null) {
                timers.clock().parker.letSubmitterGetAhead();
                timer = timers.pollUncontended();
            }
            if (isInARun != (timer != null)) {
                isInARun = timer != null;
            }
            return timer;
        }
    }
}
