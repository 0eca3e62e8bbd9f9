package io.heddle.internal.diagnosis;

import io.heddle.internal.task.PoolTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;

/** Notices when one worker of a scheduler starts a timer late because of its task before. Only that worker uses it, and it keeps no task. */
public final class HoldUps {
    /** A task that runs this long, and makes a timer this late, has held it up. */
    private static final long HOLD_UP_NANOS = 100_000_000;

    /** After a shorter task, the clock is not worth reading. */
    private static final long LEAST_RUN_NANOS = 1_000_000;

    private final RecentTrouble trouble;

    // The task before.
    private String taskClass = "";
    private int seriesIdentity;
    private long lateness;

    public HoldUps(RecentTrouble trouble) {
        this.trouble = trouble;
    }

    /** Takes how long the task before ran, and how long ago it ended. */
    public void taskStarts(Runnable task, long runNanos, long pauseNanos) {
        String classBefore = taskClass;
        int seriesBefore = seriesIdentity;
        long latenessBefore = lateness;
        taskClass = PoolTask.submittedOf(task).getClass().getName();
        seriesIdentity = 0;
        if (runNanos < LEAST_RUN_NANOS
                || pauseNanos >= HOLD_UP_NANOS
                || !(task instanceof RunnableScheduledFuture<?> timer)) {
            return;
        }
        seriesIdentity = timer.isPeriodic() ? System.identityHashCode(timer) : 0;
        lateness = -timer.getDelay(TimeUnit.NANOSECONDS);
        boolean isOwnRun = seriesIdentity != 0 && seriesIdentity == seriesBefore;
        // A series that is catching up is less late each time.
        if (lateness >= HOLD_UP_NANOS && (isOwnRun ? lateness > latenessBefore : runNanos >= HOLD_UP_NANOS)) {
            trouble.timerHeldUpBy(classBefore, isOwnRun, lateness);
        }
    }
}
