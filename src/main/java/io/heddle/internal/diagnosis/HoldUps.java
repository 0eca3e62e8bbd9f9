package io.heddle.internal.diagnosis;

import io.heddle.internal.task.PoolTask;
import io.heddle.internal.util.MemoryShortage;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Notices when one worker of a scheduler starts a timer late because of its task before. Only that worker uses it, and it keeps no task. */
public final class HoldUps {
    /** A task that runs this long, and makes a timer this late, has held it up. */
    private static final long HOLD_UP_NANOS = 100_000_000;

    /** After a shorter task, the clock is not worth reading. */
    private static final long LEAST_RUN_NANOS = 1_000_000;

    private final RecentTrouble trouble;

    /** Null between tasks, so that an idle worker keeps no class loader alive. */
    private @Nullable Class<?> runningClass;

    // The task before.
    private String taskClass = "";
    private int seriesIdentity;
    private long lateness;

    public HoldUps(RecentTrouble trouble) {
        this.trouble = trouble;
    }

    /** Takes how long the task before ran, which is negative if there was none, and how long ago it ended. */
    public void taskStarts(Runnable task, long runNanos, long pauseNanos) {

        int seriesBefore = seriesIdentity;
        long latenessBefore = lateness;
        runningClass = PoolTask.submittedOf(task).getClass();
        seriesIdentity = 0;
        lateness = 0;
        if (!(task instanceof RunnableScheduledFuture<?> timer) || (runNanos >= 0 && runNanos < LEAST_RUN_NANOS)) {
            return;
        }
        seriesIdentity = timer.isPeriodic() ? System.identityHashCode(timer) : 0;
        lateness = -timer.getDelay(TimeUnit.NANOSECONDS);
        // Another worker may have had the runs in between. A series that is catching up is less late each time.
        boolean isOwnRun = seriesIdentity != 0 && seriesIdentity == seriesBefore;
        boolean isToBlame =
                isOwnRun ? lateness > latenessBefore : runNanos >= HOLD_UP_NANOS && pauseNanos < HOLD_UP_NANOS;
        if (lateness >= HOLD_UP_NANOS && isToBlame) {
            trouble.timerHeldUpBy(taskClass, isOwnRun, lateness);
        }
    }

    /** Only a task that has run for long can be to blame, and the name of its class may need memory. */
    public void taskEnded(long runNanos) {
        Class<?> ended = runningClass;
        runningClass = null;
        if (ended != null && runNanos >= LEAST_RUN_NANOS && MemoryShortage.isWorthAsking()) {
            taskClass = ended.getName();
        }
    }
}
