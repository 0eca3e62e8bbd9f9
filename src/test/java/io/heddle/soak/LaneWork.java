package io.heddle.soak;

import io.heddle.HeddleTasks;
import java.util.concurrent.Callable;

/** What a lane's {@code run} or {@code call} is given. The ledger finds the task by it, since the future is never queued. */
record LaneWork(Task task) implements Runnable, Callable<Task> {
    /** Returns the task behind an element of the queue, or null if that is not for a lane's future. */
    static Task taskIn(Runnable element) {
        return HeddleTasks.submitted(element) instanceof LaneWork work ? work.task : null;
    }

    @Override
    public void run() {
        task.run();
    }

    @Override
    public Task call() {
        task.run();
        return task;
    }
}
