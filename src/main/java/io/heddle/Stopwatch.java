package io.heddle;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Times a sample of one worker's tasks. The gaps between samples are random, so as not to fall in step with a pattern
 * in the load. It runs even while timing is off, since the start of a long task is worth knowing in any pool.
 *
 * <p>Only the worker touches it, except that anyone may call {@link #startOf}.
 */
final class Stopwatch {
    private final Parker clock = Parker.system;
    private final Meters meters;
    private final BlockingQueue<Runnable> queue;
    private final Observation observation;
    private final Sampler sampler;

    /** The number of the next task to time, and how many it stands for. */
    private long nextTask;

    private int weight = 1;
    private @Nullable Object flightEvent;

    /** The number of the latest task to be timed. Written after its start time, and read before. */
    private volatile long timedTask = -1;

    private volatile long startTime = clock.nanoTime();

    Stopwatch(Meters meters, BlockingQueue<Runnable> queue, Observation observation) {
        this.meters = meters;
        this.queue = queue;
        this.observation = observation;
        sampler = new Sampler(startTime);
    }

    boolean isDue(long taskNumber) {
        return taskNumber >= nextTask;
    }

    /** Call this after a wait for work, which may have ended a flood. */
    void afterIdle() {
        if (weight > 1) {
            sampler.refresh(clock.nanoTime());
            if (sampler.shift() == 0) {
                weight = 1;
                nextTask = 0;
            }
        }
    }

    /** A task that started this worker has waited since the worker was made. */
    void start(long taskNumber, Runnable task, boolean startedTheWorker) {
        long previousStart = startTime;
        startTime = clock.nanoTime();
        timedTask = taskNumber;
        try {
            Meters.Timing timing = meters.timing();
            if (timing != null && queue instanceof TimerQueue && task instanceof Delayed timer) {
                timing.waits().record(-timer.getDelay(TimeUnit.NANOSECONDS), weight);
            } else if (timing != null && startedTheWorker && meters.knowsWaits()) {
                timing.waits().record(startTime - previousStart, 1);
            }
            if (Flight.isOn()) {
                flightEvent = FlightEvents.beginTask();
            }
        } catch (Throwable failure) {
            lostSample(failure);
        }
    }

    /** The recorder or a decorated task may throw, or the heap be full. The task must run and be counted all the same. */
    private void lostSample(Throwable failure) {
        observation.failed(failure);
    }

    void stop(long taskNumber, Runnable task) {
        Object event = flightEvent;
        flightEvent = null;
        try {
            long now = clock.nanoTime();
            Meters.Timing timing = meters.timing();
            if (timing != null) {
                timing.runs().record(now - startTime, weight);
            }
            sampler.sampled(now);
            weight = 1 << sampler.shift();
            nextTask =
                    taskNumber + (weight == 1 ? 1 : ThreadLocalRandom.current().nextInt(1, 2 * weight));
            if (event != null) {
                FlightEvents.endTask(event, observation.label(), task);
            }
        } catch (Throwable failure) {
            lostSample(failure);
        }
    }

    /** Returns when a task started, or the fallback if it was not timed. Valid only if the task is still running after. */
    long startOf(long taskNumber, long fallback) {
        return timedTask == taskNumber ? startTime : fallback;
    }
}
