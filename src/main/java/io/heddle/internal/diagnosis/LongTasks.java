package io.heddle.internal.diagnosis;

import io.heddle.StuckTask;
import io.heddle.internal.engine.Worker;
import io.heddle.internal.engine.WorkerList;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.GuardedBy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Knows how long tasks have been running, by inspecting the workers from another thread. A task's start is known if it
 * was timed, as all are except under the heaviest load. Otherwise its age counts from when this class first saw it.
 * Callers synchronize on this object, but workers never do so to run a task, so it cannot delay them.
 */
public final class LongTasks {
    /** A task, by its number on its worker, and how long it has run. */
    record Running(Worker worker, long number, long nanos) {}

    private record Sighting(long taskNumber, long since, boolean isReported) {}

    private final WorkerList workerList;

    /** Its keys are weak, since the next look may come long after a worker has gone, or never. */
    @GuardedBy("this")
    private Map<Worker, Sighting> sightings = Map.of();

    public LongTasks(WorkerList workerList) {
        this.workerList = workerList;
    }

    /** Returns the running tasks, that of the newest worker first. */
    synchronized List<Running> running() {
        List<Running> running = new ArrayList<>();
        Map<Worker, Sighting> current = new WeakHashMap<>();
        for (Worker worker : workerList.members()) {
            long taskNumber = worker.runner().runningTask();
            if (taskNumber < 0 || worker.thread() == null) {
                continue;
            }
            long now = Parker.system.nanoTime();
            Sighting seen = sightings.get(worker);
            if (seen == null || seen.taskNumber() != taskNumber) {
                seen = new Sighting(taskNumber, worker.runner().startOf(taskNumber, now), false);
            }
            current.put(worker, seen);
            running.add(new Running(worker, taskNumber, now - seen.since()));
        }
        sightings = current;
        return running;
    }

    /** Returns for how long no task has begun or ended, as far as the present workers know. */
    long quietNanos() {
        long now = Parker.system.nanoTime();
        return LongStream.concat(
                        running().stream().mapToLong(Running::nanos),
                        workerList.members().stream()
                                .flatMap(worker ->
                                        Stream.ofNullable(worker.runner().latestTiming()))
                                .mapToLong(timing -> now - timing.end()))
                .min()
                .orElse(Long.MAX_VALUE);
    }

    /** Returns so many of the tasks that have run for this long, the oldest first. */
    List<StuckTask> longest(long thresholdNanos, int most) {
        return running().stream()
                .filter(task -> task.nanos() >= thresholdNanos)
                .sorted(Comparator.comparingLong(Running::nanos).reversed())
                .limit(most)
                .flatMap(task -> Stream.ofNullable(report(task)))
                .toList();
    }

    /** Returns the tasks that have run for this long, except those that an earlier call returned. */
    public synchronized List<StuckTask> findNew(long thresholdNanos) {
        List<StuckTask> stuck = new ArrayList<>();
        for (Running task : running()) {
            Sighting seen = Objects.requireNonNull(sightings.get(task.worker()));
            StuckTask report = task.nanos() >= thresholdNanos && !seen.isReported() ? report(task) : null;
            if (report != null) {
                stuck.add(report);
                sightings.put(task.worker(), new Sighting(seen.taskNumber(), seen.since(), true));
            }
        }
        return stuck;
    }

    private static @Nullable StuckTask report(Running task) {
        Thread thread = Objects.requireNonNull(task.worker().thread());
        var report = new StuckTask(thread, Duration.ofNanos(task.nanos()), List.of(thread.getStackTrace()));
        // The worker may have moved on meanwhile, and then the stack trace is another task's.
        return task.worker().runner().runningTask() == task.number() ? report : null;
    }
}
