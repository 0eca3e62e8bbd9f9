package io.heddle.internal.timer;

import io.heddle.internal.sync.HeapSafeLock;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The one callable that a scheduler's {@link CompactTask}s share. It runs whichever task the current thread has just
 * handed over.
 *
 * <p>The task travels in a thread-local variable, whose first use on a thread allocates. If there is no memory for
 * that, it travels in a field instead, and the thread holds a lock from the hand-over until the task is about to start.
 */
final class TaskRelay implements Callable<@Nullable Object> {
    /**
     * A failed allocation costs a full collection, so this many tasks use the field before the thread-local is retried.
     */
    private static final int TASKS_BEFORE_RETRY = 1_000;

    @SuppressWarnings(
            "ThreadLocalUsage") // A static one would need an initializer, which a full heap can break for good.
    private final ThreadLocal<@Nullable Runnable> handedOver = new ThreadLocal<>();

    private final HeapSafeLock fieldLock = new HeapSafeLock();
    private @Nullable Runnable inField;

    /**
     * Written under the lock. A plain read pairs with nothing: a stale value only picks the other, equally correct
     * route.
     */
    private int tasksBeforeRetry;

    /**
     * Sets the task that {@link #call} runs on this thread. The caller must then pass the result to {@link #forget}.
     */
    @SuppressWarnings("LockNotBeforeTry") // Released by call or forget.
    boolean handOver(@Nullable Runnable task) {
        if (tasksBeforeRetry == 0) {
            try {
                handedOver.set(task);
                return true;
            } catch (OutOfMemoryError heapIsFull) {
                // The value may have been stored before the thread's table failed to grow.
                handedOver.remove();
            }
        }
        fieldLock.lock();
        tasksBeforeRetry = tasksBeforeRetry == 0 ? TASKS_BEFORE_RETRY : tasksBeforeRetry - 1;
        inField = task;
        return false;
    }

    void forget(boolean wasThreadLocal) {
        if (wasThreadLocal) {
            handedOver.set(null);
        } else if (fieldLock.isHeldByCurrentThread()) {
            takeFromField();
        }
    }

    @Override
    public @Nullable Object call() {
        Runnable task = fieldLock.isHeldByCurrentThread() ? takeFromField() : handedOver.get();
        if (task != null) {
            task.run();
        }
        return null;
    }

    /** A placeholder, which {@link CompactTask#toString} replaces with the text of its own task. */
    @Override
    public String toString() {
        return "TaskRelay";
    }

    private @Nullable Runnable takeFromField() {
        Runnable task = inField;
        inField = null;
        fieldLock.unlock();
        return task;
    }
}
