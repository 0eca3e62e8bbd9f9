package io.heddle.internal.monitor;

import io.heddle.StuckTask;
import io.heddle.internal.engine.Worker;
import io.heddle.internal.engine.WorkerList;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.GuardedBy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Finds tasks that have run for too long, by inspecting the workers from another thread. A task's start is known if it
 * was timed, as all are except under the heaviest load. Otherwise its age counts from when this class first saw it.
 * Callers synchronize on this object, but workers never do so to run a task, so it cannot delay them.
 */
final class LongTasks {
    private record Sighting(long taskNumber, long since, boolean found) {}

    private final WorkerList workerList;

    /** Its keys are weak, since the next look may come long after a worker has gone, or never. */
    @GuardedBy("this")
    private Map<Worker, Sighting> sightings = Map.of();

    LongTasks(WorkerList workerList) {
        this.workerList = workerList;
    }

    /** Returns the tasks that have run for this long; with {@code onlyNew}, those that no earlier call returned. */
    synchronized List<StuckTask> find(long thresholdNanos, boolean onlyNew) {
        List<StuckTask> stuck = new ArrayList<>();
        Map<Worker, Sighting> current = new WeakHashMap<>();
        for (Worker worker : workerList.members()) {
            long taskNumber = worker.runner().runningTask();
            Thread thread = worker.thread();
            if (taskNumber < 0 || thread == null) {
                continue;
            }
            long now = Parker.system.nanoTime();
            Sighting seen = sightings.get(worker);
            if (seen == null || seen.taskNumber() != taskNumber) {
                seen = new Sighting(taskNumber, worker.runner().startOf(taskNumber, now), false);
            }
            if (now - seen.since() >= thresholdNanos && !(onlyNew && seen.found())) {
                StuckTask task =
                        new StuckTask(thread, Duration.ofNanos(now - seen.since()), List.of(thread.getStackTrace()));
                // The worker may have moved on meanwhile, and then the stack trace is another task's.
                if (worker.runner().runningTask() == taskNumber) {
                    stuck.add(task);
                    seen = new Sighting(taskNumber, seen.since(), true);
                }
            }
            current.put(worker, seen);
        }
        sightings = current;
        return stuck;
    }
}
