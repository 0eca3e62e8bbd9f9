package io.heddle.internal.timer;

import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.Rejector;
import io.heddle.internal.engine.SizingPolicy;
import io.heddle.internal.engine.Verdict;
import io.heddle.internal.util.StackRoom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Queues a new timer, or else rejects it. A scheduler's queue has no bound, so that is rare. */
public final class TimerAdmission implements Predicate<ScheduledTask<?>> {
    private final Scheduler scheduler;
    private final PoolState state;
    private final SizingPolicy sizing;
    private final Backlog backlog;
    private final Rejector rejector;

    public TimerAdmission(
            Scheduler scheduler, PoolState state, SizingPolicy sizing, Backlog backlog, Rejector rejector) {
        this.scheduler = scheduler;
        this.state = state;
        this.sizing = sizing;
        this.backlog = backlog;
        this.rejector = rejector;
    }

    <V extends @Nullable Object> ScheduledTask<V> submit(ScheduledTask<V> timer, long delayNanos) {
        StackRoom.require();
        Verdict verdict = Verdict.SHUT_DOWN;
        if (state.isRunning()) {
            scheduler.queue().addTimer(timer, delayNanos);
            verdict = backlog.confirm(timer, this, sizing.workersForWaitingTask());
        }
        if (verdict != Verdict.ADMITTED) {
            rejector.reject(timer.entry(), verdict);
        } else if (timer.isCancelled()) {
            scheduler.cancelled(timer);
        }
        return timer;
    }

    /**
     * Lets {@link Backlog} withdraw a timer. It is not a lambda, because linking a JVM's first takes longer than making
     * a pool.
     */
    @Override
    public boolean test(ScheduledTask<?> timer) {
        return scheduler.withdraw(timer);
    }
}
