package io.heddle.internal.pool;

import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.timer.RepeatPolicy;
import io.heddle.internal.timer.Scheduler;
import io.heddle.internal.timer.TimerAdmission;
import io.heddle.internal.timer.TimerSubmitter;
import io.heddle.internal.timer.TimerWorkQueue;
import java.util.concurrent.RejectedExecutionHandler;

/** The parts of a scheduler: those of any pool, over a queue of timers, and what schedules those. */
public final class SchedulerParts {
    public final PoolParts pool;
    public final Scheduler scheduler;
    public final TimerSubmitter submitter;

    /**
     * What a scheduler has beyond the arguments of the JDK's constructors.
     *
     * @param parker the source of time, where a test puts a clock of its own
     */
    public record Settings(Profile profile, RepeatPolicy repeatPolicy, boolean removesOnCancel, Parker parker) {
        public static Settings dropIn(Parker parker) {
            return dropIn(DropInProfile.INSTANCE, parker);
        }

        public static Settings dropIn(Profile profile, Parker parker) {
            return new Settings(profile, RepeatPolicy.AS_THE_JDK, false, parker);
        }
    }

    public SchedulerParts(
            PoolParts.Host host,
            TimerSubmitter.Decorator decorator,
            boolean isSubclassed,
            Settings settings,
            Limits limits,
            RejectedExecutionHandler handler) {
        Profile profile = settings.profile();
        var state = new PoolState();
        var queue = new TimerWorkQueue(state, settings.parker());
        pool = new PoolParts(host, profile, state, queue, limits, handler);
        scheduler = new Scheduler(
                queue,
                pool.futures,
                pool.workers,
                pool.shutdown,
                pool.listeners,
                profile.failureHandler(),
                settings.repeatPolicy());
        scheduler.setRemovesOnCancel(settings.removesOnCancel());
        var admission = new TimerAdmission(scheduler, state, pool.sizing, pool.backlog, pool.rejector);
        submitter = new TimerSubmitter(
                scheduler, admission, profile.newTimerFactory(pool.tasks), pool.tasks, decorator, isSubclassed);
    }
}
