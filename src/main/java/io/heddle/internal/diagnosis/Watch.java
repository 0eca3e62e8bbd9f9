package io.heddle.internal.diagnosis;

import io.heddle.PoolStats;
import io.heddle.internal.engine.TaskClock;
import io.heddle.internal.engine.Worker;
import io.heddle.internal.util.Threads;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * Watches one pool for a moment. Trends and ratios have to be measured over an interval, and measuring on demand costs a
 * pool nothing until somebody asks. A look reads the workers' states without stopping them. One thread uses a watch.
 */
final class Watch {
    private static final int THREADS_PER_LOOK = 32;

    private static final double NEARLY_ALWAYS = 0.9;

    final WatchedPool pool;
    final PoolStats first;

    private final boolean isRefusing;
    private final boolean isNeeded;
    private final Map<Thread, Long> processorNanos = new HashMap<>();
    private final SharedWaits waits = new SharedWaits();
    private List<Thread> threads = List.of();
    private int looks;
    private int saturatedLooks;
    private int nearlyFullLooks;
    private long busy;

    // These count a sample of the workers in tasks.
    private int sightings;
    private int inJava;
    private int inNativeCode;
    private int stacksRead;
    private int stacksInInputOrOutput;

    Watch(WatchedPool pool, boolean isRefusing) {
        this.pool = pool;
        this.isRefusing = isRefusing;
        List<Worker> workers = pool.workersInTasks();
        List<Thread> sample = Stacks.threadsOf(workers, THREADS_PER_LOOK);
        isNeeded = isRefusing
                || pool.hasWaitingTask()
                || workers.size() >= HangRules.EXPLOSION_THREADS
                || sample.stream().filter(SharedWaits::waitsForLock).count() >= LoadRules.NOTABLE_WAITERS;
        // A task that was not timed is as old as its first sighting.
        pool.longTasks.running();
        first = pool.stats();
        if (isNeeded) {
            pool.workerList.members().stream()
                    .flatMap(worker -> Stream.ofNullable(worker.thread()))
                    .forEach(thread -> processorNanos.put(thread, JvmThreads.processorNanos(thread)));
        }
    }

    /** Tells whether anything is worth a longer look. */
    boolean isNeeded() {
        return isNeeded;
    }

    void look() {
        looks++;
        List<Worker> members = pool.workerList.members();
        boolean hasBacklog = pool.hasWaitingTask();
        long working = members.stream().filter(Worker::isBusy).count();
        if ((hasBacklog || isRefusing) && working >= NEARLY_ALWAYS * members.size()) {
            saturatedLooks++;
        }
        if (hasBacklog && pool.queue.sizeWithoutLocking() >= NEARLY_ALWAYS * first.queueCapacity()) {
            nearlyFullLooks++;
        }
        List<Worker> workers = pool.workersInTasks();
        busy += workers.size();
        threads = Stacks.threadsOf(workers, THREADS_PER_LOOK);
        for (int index = 0; index < threads.size(); index++) {
            note(threads.get((index + looks) % threads.size()));
        }
    }

    /** A thread that waits for a socket counts as runnable. Only its stack gives it away, and reading that stops every thread. */
    private void note(Thread thread) {
        sightings++;
        if (thread.getState() != Thread.State.RUNNABLE && thread.isAlive()) {
            waits.note(thread);
        } else if (!JvmThreads.mayBeInNativeCode(thread)) {
            inJava++;
        } else {
            inNativeCode++;
            if (stacksRead < looks) {
                stacksRead++;
                stacksInInputOrOutput += Threads.isInInputOrOutput(thread) ? 1 : 0;
            }
        }
    }

    private double computingShare() {
        double inputOrOutput = (double) stacksInInputOrOutput / Math.max(stacksRead, 1);
        return (inJava + inNativeCode * (1 - inputOrOutput)) / Math.max(sightings, 1);
    }

    /** Threads that have come or gone meanwhile are taken to be like the others. */
    private OptionalDouble processorsUsed(PoolStats now) {
        OptionalDouble mean = processorNanos.keySet().stream()
                .filter(thread -> processorNanos.getOrDefault(thread, -1L) >= 0)
                .mapToLong(thread -> JvmThreads.processorNanos(thread) - processorNanos.getOrDefault(thread, 0L))
                .filter(nanos -> nanos >= 0)
                .average();
        long elapsed = now.elapsed().minus(first.elapsed()).toNanos();
        return mean.isEmpty() || elapsed == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of(mean.getAsDouble() * now.threads() / elapsed);
    }

    /** Call this once, after the last look. */
    Load finish() {
        PoolStats last = looks == 0 ? first : pool.stats();
        boolean saturated = looks > 0 && saturatedLooks >= NEARLY_ALWAYS * looks;
        boolean holdsBack =
                (pool.rejector.holdsSubmittersBack() && last.queueCapacity() < Integer.MAX_VALUE) || staysFull(last);

        double meanBusy = (double) busy / Math.max(looks, 1);
        return new Load(
                new Load.Setting(
                        !pool.state.isRunning(),
                        pool.sizing.eagerSize(pool.sizing.limits()),
                        Runtime.getRuntime().availableProcessors()),
                first,
                last,
                new Load.Demand(saturated, isRefusing, holdsBack),
                new Load.Work(
                        meanBusy,
                        meanBusy * computingShare(),
                        processorsUsed(last),
                        taskNanos(last.minus(first), meanBusy),
                        waits.bottleneck(sightings, threads)),
                pool.baselineFor(saturated ? last.queueSize() : 0));
    }

    /** A queue that stays full while tasks pass through it has submitters that wait for room, unless they are being refused. */
    private boolean staysFull(PoolStats last) {
        return looks > 0
                && nearlyFullLooks >= NEARLY_ALWAYS * looks
                && last.completed() - first.completed() > 2L * (first.queueSize() - last.queueSize());
    }

    /** Few tasks may end within a watch, and then each worker's latest says more than their number does. */
    private OptionalDouble taskNanos(PoolStats interval, double meanBusy) {
        if (interval.completed() > 2 * meanBusy) {
            return OptionalDouble.of(interval.elapsed().toNanos() * meanBusy / interval.completed());
        }
        OptionalDouble latest = pool.workerList.members().stream()
                .flatMap(worker -> Stream.ofNullable(worker.runner().latestTiming()))
                .mapToLong(TaskClock.Timing::nanos)
                .average();
        boolean areFinishing = latest.isPresent()
                && (interval.completed() > 0 || pool.longTasks.quietNanos() < 3 * latest.getAsDouble());
        return areFinishing ? latest : OptionalDouble.empty();
    }
}
