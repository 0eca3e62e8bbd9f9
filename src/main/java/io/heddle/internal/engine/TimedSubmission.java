package io.heddle.internal.engine;

import io.heddle.internal.sync.Parker;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * {@code invokeAll} and {@code invokeAny} must keep to their time limit even if {@code execute} blocks for room.
 * {@code execute} takes no limit, so this passes it in a thread-local.
 */
public final class TimedSubmission {
    private static final ThreadLocal<@Nullable TimedSubmission> CURRENT = new ThreadLocal<>();

    private final Executor pool;
    private final long nanos;
    private final long deadline;
    private boolean hasWaited;

    /** The time counts from now. */
    public TimedSubmission(Executor pool, long nanos) {
        this.pool = pool;
        this.nanos = nanos;
        deadline = Parker.system.deadline(nanos);
    }

    /** Shortens a wait for room in the pool to what the current thread's call has left. */
    static long limit(Executor pool, long waitNanos) {
        TimedSubmission call = CURRENT.get();
        if (call == null || call.pool != pool) {
            return waitNanos;
        }
        call.hasWaited = true;
        return Math.min(waitNanos, Math.max(call.remaining(), 0));
    }

    public long remaining() {
        return Parker.system.remaining(nanos, deadline);
    }

    /** Executes the task. Returns false if the time ran out in a wait for room, which is then no error. */
    public boolean execute(Runnable task) {
        TimedSubmission outer = CURRENT.get();
        CURRENT.set(this);
        try {
            pool.execute(task);
            return true;
        } catch (RejectedExecutionException refusal) {
            if (remaining() > 0 || !hasWaited) {
                throw refusal;
            }
            return false;
        } finally {
            CURRENT.set(outer);
        }
    }
}
