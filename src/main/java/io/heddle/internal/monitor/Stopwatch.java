package io.heddle.internal.monitor;

import io.heddle.internal.diagnosis.HoldUps;
import io.heddle.internal.diagnosis.RecentTrouble;
import io.heddle.internal.engine.PoolListener;
import io.heddle.internal.engine.TaskClock;
import io.heddle.internal.measure.Sampler;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.MemoryShortage;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Times a sample of one worker's tasks. It runs even while timing is off, since the start
 * of a long task is worth knowing in any pool.
 *
 * <p>Only the worker touches it, except that anyone may call {@link #startOf} and {@link #latestTiming}.
 */
public final class Stopwatch implements TaskClock {
    private final Parker clock = Parker.system;
    private final Statistics statistics;
    private final WorkQueue queue;
    private final JfrListener jfr;
    private final @Nullable HoldUps holdUps;
    private final PoolListener listener;
    private final Sampler sampler;

    /** The number of the next task to time. {@code weight} is how many tasks that sample stands for. */
    private long nextTask;

    private int weight = 1;
    private @Nullable Object jfrEvent;

    /** The number of the latest task to be timed. Written after its start time, and read before. */
    private volatile long timedTask = -1;

    private volatile long startTime = clock.nanoTime();

    // The latest timed task that has ended. These are plain and pair with nothing: diagnosis can do with the one
    // before.
    private long latestEnd;
    private long latestNanos = -1;

    public Stopwatch(
            Statistics statistics, WorkQueue queue, JfrListener jfr, RecentTrouble trouble, PoolListener listener) {
        holdUps = queue.holdsTimers() ? new HoldUps(trouble) : null;
        this.listener = listener;
        this.statistics = statistics;
        this.queue = queue;
        this.jfr = jfr;
        sampler = new Sampler(startTime);
    }

    @Override
    public boolean wantsToTime(long taskNumber) {
        return taskNumber >= nextTask;
    }

    @Override
    public void afterIdle() {
        if (weight > 1) {
            sampler.refresh(clock.nanoTime());
            if (sampler.shift() == 0) {
                weight = 1;
                nextTask = 0;
            }
        }
    }

    @Override
    public void start(long taskNumber, Runnable task, boolean startedTheWorker) {
        long previousStart = startTime;
        startTime = clock.nanoTime();
        timedTask = taskNumber;
        try {
            Statistics.Timing timing = statistics.timing();
            if (timing != null && queue.holdsTimers() && task instanceof Delayed timer) {
                timing.waits().record(-timer.getDelay(TimeUnit.NANOSECONDS), weight);
            } else if (timing != null && startedTheWorker && queue.arrivalTimes() != null) {
                timing.waits().record(startTime - previousStart, 1);
            }
            if (holdUps != null) {
                holdUps.taskStarts(task, latestNanos, startTime - latestEnd);
            }
            if (Jfr.isOn() && MemoryShortage.isWorthAsking()) {
                jfrEvent = JfrEvents.beginTask();
            }
        } catch (Throwable failure) {
            LostEvents.note(failure);
        }
    }

    @Override
    public void stop(long taskNumber, Runnable task) {
        Object event = jfrEvent;
        jfrEvent = null;
        try {
            long now = clock.nanoTime();
            Statistics.Timing timing = statistics.timing();
            if (timing != null) {
                timing.runs().record(now - startTime, weight);
            }
            latestEnd = now;
            latestNanos = now - startTime;
            listener.taskTimed(now - startTime);
            sampler.sampled(now);
            weight = 1 << sampler.shift();
            nextTask = taskNumber + Sampler.gapFor(weight);
            if (holdUps != null) {
                holdUps.taskEnded(latestNanos);
            }
            if (event != null) {
                JfrEvents.endTask(event, jfr.name, task);
            }
        } catch (Throwable failure) {
            LostEvents.note(failure);
        }
    }

    @Override
    public @Nullable Timing latestTiming() {
        long nanos = latestNanos;
        return nanos < 0 ? null : new Timing(latestEnd, nanos);
    }

    @Override
    public long startOf(long taskNumber, long fallback) {
        return timedTask == taskNumber ? startTime : fallback;
    }
}
