package io.heddle;

import java.time.Duration;
import java.util.Optional;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Threshold;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/** The Flight Recorder's events. Use this class only if {@link Flight#isOn}. */
final class FlightEvents {
    /** What the recorder shows as "N/A". */
    private static final long UNKNOWN = Long.MIN_VALUE;

    private FlightEvents() {}

    @Category("Heddle")
    @StackTrace(false)
    abstract static class PoolEvent extends Event {
        @Label("Pool")
        @Nullable
        String pool;
    }

    @Name("io.heddle.Rejection")
    @Label("Task Rejected")
    @StackTrace(true)
    static final class Rejection extends PoolEvent {
        @Label("Task Class")
        @Nullable
        Class<?> taskClass;

        @Label("Reason")
        @Nullable
        String reason;
    }

    @Name("io.heddle.SlowTask")
    @Label("Slow Task")
    @Threshold("100 ms")
    static final class SlowTask extends PoolEvent {
        @Label("Task Class")
        @Nullable
        Class<?> taskClass;
    }

    @Name("io.heddle.WorkerStart")
    @Label("Worker Start")
    static final class WorkerStart extends PoolEvent {}

    @Name("io.heddle.WorkerStop")
    @Label("Worker Stop")
    static final class WorkerStop extends PoolEvent {
        @Label("Completed Tasks")
        long completed;
    }

    @Name("io.heddle.Statistics")
    @Label("Pool Statistics")
    @Description("Counts are totals. Percentiles cover the time since the pool's previous event.")
    @Period("1 s")
    static final class Statistics extends PoolEvent {
        @Label("Threads")
        int threads;

        @Label("Active Threads")
        int activeThreads;

        @Label("Queue Size")
        int queueSize;

        @Label("Completed")
        long completed;

        @Label("Failed")
        long failed;

        @Label("Rejected")
        long rejected;

        @Label("Queue Wait p50")
        @Timespan
        long queueWaitP50;

        @Label("Queue Wait p99")
        @Timespan
        long queueWaitP99;

        @Label("Run Time p50")
        @Timespan
        long runTimeP50;

        @Label("Run Time p99")
        @Timespan
        long runTimeP99;
    }

    static void rejected(String pool, Runnable task, Admission.Verdict verdict) {
        Rejection event = new Rejection();
        event.taskClass = Carrier.original(task).getClass();
        event.reason = verdict.name();
        event.pool = pool;
        event.commit();
    }

    /** Returns null if no recording wants slow tasks. */
    static @Nullable Object beginTask() {
        SlowTask event = new SlowTask();
        if (!event.isEnabled()) {
            return null;
        }
        event.begin();
        return event;
    }

    static void endTask(Object begun, String pool, Runnable task) {
        SlowTask event = (SlowTask) begun;
        event.taskClass = Carrier.original(task).getClass();
        event.pool = pool;
        event.commit();
    }

    static void workerStarted(String pool) {
        WorkerStart event = new WorkerStart();
        event.pool = pool;
        event.commit();
    }

    static void workerStopped(String pool, long completed) {
        WorkerStop event = new WorkerStop();
        event.completed = completed;
        event.pool = pool;
        event.commit();
    }

    static void statistics(String pool, PoolStats totals, PoolStats interval) {
        Statistics event = new Statistics();
        event.threads = totals.threads();
        event.activeThreads = totals.activeThreads();
        event.queueSize = totals.queueSize();
        event.completed = totals.completed();
        event.failed = totals.failed();
        event.rejected = totals.rejected();
        event.queueWaitP50 = nanos(interval.queueWait(), 50);
        event.queueWaitP99 = nanos(interval.queueWait(), 99);
        event.runTimeP50 = nanos(interval.runTime(), 50);
        event.runTimeP99 = nanos(interval.runTime(), 99);
        event.pool = pool;
        event.commit();
    }

    private static long nanos(Optional<Distribution> distribution, double percentile) {
        return distribution
                .map(known -> known.percentile(percentile))
                .map(Duration::toNanos)
                .orElse(UNKNOWN);
    }
}
