package io.heddle.internal.engine;

import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.task.WrappedTask;
import io.heddle.internal.util.Text;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Writes the exception for a refused task, with the pool's name, the reason and the numbers. */
public final class RejectionMessages {
    private final @Nullable String poolName;
    private final PoolState state;
    private final Admission admission;
    private final WorkerList workerList;
    private final SizingPolicy sizing;
    private final WorkQueue queue;

    public RejectionMessages(
            @Nullable String poolName,
            PoolState state,
            Admission admission,
            WorkerList workerList,
            SizingPolicy sizing,
            WorkQueue queue) {
        this.poolName = poolName;
        this.state = state;
        this.admission = admission;
        this.workerList = workerList;
        this.sizing = sizing;
        this.queue = queue;
    }

    /** Makes the exception. {@code circumstance} says how a wait for room ended, and is empty if there was none. */
    RejectedExecutionException explain(Runnable entry, Verdict verdict, String circumstance) {
        String reason = state.isRunning() ? admission.reasonFor(entry, verdict) + circumstance : "it is shut down";
        return new RejectedExecutionException(Text.title(poolName) + " rejected " + WrappedTask.unwrap(entry) + ": "
                + reason + " (" + numbers() + ")");
    }

    private String numbers() {
        return "threads: " + workerList.counts().active() + " busy, " + workerList.size() + " started"
                + (sizing.choice() == null ? "" : ", chosen " + sizing.ceiling())
                + Text.bound("maximum", sizing.limits().maximum()) + "; queue: " + queue.size() + " waiting"
                + Text.bound("capacity", queue.capacity());
    }
}
