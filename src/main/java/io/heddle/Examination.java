package io.heddle;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * What a pool did while it was watched for a moment. Trends and ratios need an interval, and taking one on demand costs
 * a pool nothing while nobody asks.
 *
 * @param saturated whether, at every look, each thread was busy and a task was waiting
 * @param blockedShare how often, from 0 to 1, a task was seen to be blocked, and not merely short of a processor
 * @param cpuNanos the workers' processor time, if the JVM tells it
 */
record Examination(PoolStats first, PoolStats last, boolean saturated, double blockedShare, OptionalLong cpuNanos) {
    private static final int LOOKS = 10;
    private static final long LOOK_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final int THREADS_INSPECTED = 4;

    static Examination of(Engine engine, Observation observation) {
        List<Thread> threads = engine.busyThreads();
        if (!hasWaitingTask(engine)) {
            PoolStats now = observation.stats();
            return new Examination(now, now, false, 0, OptionalLong.empty());
        }
        OptionalLong cpuBefore = cpuNanos(threads);
        PoolStats first = observation.stats();
        boolean saturated = true;
        List<Thread> inspected = threads.subList(0, Math.min(threads.size(), THREADS_INSPECTED));
        long seenBlocked = 0;
        for (int look = 0; look < LOOKS; look++) {
            awaitNextLook();
            saturated &= hasWaitingTask(engine) && engine.everyWorkerIsBusy();
            seenBlocked += inspected.stream()
                    .filter(thread -> isBlocked(thread) && engine.isInTask(thread))
                    .count();
        }
        PoolStats last = observation.stats();
        OptionalLong cpuAfter = cpuNanos(threads);
        boolean comparable = cpuBefore.isPresent() && cpuAfter.isPresent() && !threads.isEmpty();
        OptionalLong cpu = comparable
                ? OptionalLong.of((cpuAfter.getAsLong() - cpuBefore.getAsLong()) * last.threads() / threads.size())
                : OptionalLong.empty();
        double blockedShare = (double) seenBlocked / Math.max(LOOKS * inspected.size(), 1);
        return new Examination(first, last, saturated, blockedShare, cpu);
    }

    /** An interrupt does not cut this short: in a few microseconds, any passing backlog would look like a lasting one. */
    private static void awaitNextLook() {
        long deadline = Parker.system.deadline(LOOK_INTERVAL_NANOS);
        boolean interrupted = false;
        for (long left = LOOK_INTERVAL_NANOS; left > 0; left = Parker.system.remaining(LOOK_INTERVAL_NANOS, deadline)) {
            interrupted |= Thread.interrupted();
            LockSupport.parkNanos(left);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    PoolStats interval() {
        return last.minus(first);
    }

    private static boolean hasWaitingTask(Engine engine) {
        return Tasks.hasDueTask(engine.queue()) && Tasks.isDue(engine.queue().peek());
    }

    /** A thread that waits for a socket or a file counts as runnable, but is in a native method. */
    private static boolean isBlocked(Thread thread) {
        return thread.getState() != Thread.State.RUNNABLE
                || Stream.of(thread.getStackTrace()).limit(1).anyMatch(Examination::isInputOrOutput);
    }

    private static boolean isInputOrOutput(StackTraceElement frame) {
        return frame.isNativeMethod()
                && Stream.of("sun.nio.", "java.io.", "java.net.").anyMatch(frame.getClassName()::startsWith);
    }

    @SuppressWarnings("deprecation") // Its replacement came with Java 19.
    private static OptionalLong cpuNanos(List<Thread> threads) {
        if (ModuleLayer.boot().findModule("java.management").isEmpty()
                || !ManagementFactory.getThreadMXBean().isThreadCpuTimeSupported()) {
            return OptionalLong.empty();
        }
        long total = 0;
        for (Thread thread : threads) {
            long nanos = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
            if (nanos < 0) {
                return OptionalLong.empty();
            }
            total += nanos;
        }
        return OptionalLong.of(total);
    }
}
