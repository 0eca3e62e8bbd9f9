package io.heddle.internal.engine;

import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.sync.Parker;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * One call of {@code awaitIdle}. It polls, so that workers pay nothing for a wait that most pools never see.
 *
 * <p>An empty queue and idle workers prove nothing, since a worker may have a task in its hand and not have said so yet.
 * So the idle workers are interrupted, and each has to come back from its wait empty-handed. If they all do, and no task
 * was counted or queued meanwhile, the pool was idle.
 */
public final class IdleWait {
    private static final long FIRST_PAUSE_NANOS = 50_000;
    private static final long LONGEST_PAUSE_NANOS = 5_000_000;

    /** How long the workers get to answer, even if the caller would not wait at all. */
    private static final long PATIENCE_NANOS = 1_000_000_000;

    private final WorkQueue queue;
    private final WorkerList workerList;
    private final Lifecycle lifecycle;
    private final BooleanSupplier hasPendingNotices;

    public IdleWait(WorkQueue queue, WorkerList workerList, Lifecycle lifecycle, BooleanSupplier hasPendingNotices) {
        this.queue = queue;
        this.workerList = workerList;
        this.lifecycle = lifecycle;
        this.hasPendingNotices = hasPendingNotices;
    }

    public boolean await(long nanos) throws InterruptedException {
        long deadline = Parker.system.deadline(nanos);
        for (long pause = FIRST_PAUSE_NANOS; !isIdle(); pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS)) {
            long remaining = Parker.system.remaining(nanos, deadline);
            if (remaining <= 0) {
                return false;
            }
            pause(Math.min(pause, remaining));
        }
        return true;
    }

    private boolean isIdle() throws InterruptedException {
        TaskCounts before = workerList.counts();
        if (before.active() > 0 || !queue.isDrained() || hasPendingNotices.getAsBoolean()) {
            return false;
        }
        List<Worker> workers = workerList.members();
        long[] answers = workers.stream().mapToLong(Worker::emptyHandedReturns).toArray();
        long deadline = Parker.system.deadline(PATIENCE_NANOS);
        lifecycle.interruptIdle();
        for (int index = 0; index < answers.length; index++) {
            Worker worker = workers.get(index);
            while (worker.emptyHandedReturns() == answers[index] && workerList.contains(worker)) {
                if (!workerList.counts().equals(before) || Parker.system.remaining(PATIENCE_NANOS, deadline) <= 0) {
                    return false;
                }
                pause(FIRST_PAUSE_NANOS);
                // It may have been between two waits, or still starting.
                lifecycle.interruptIfIdle(worker);
            }
        }
        return queue.isDrained() && workerList.counts().equals(before) && !hasPendingNotices.getAsBoolean();
    }

    private void pause(long nanos) throws InterruptedException {
        Parker.system.park(this, nanos);
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }
}
