package io.heddle.internal.future;

import io.heddle.internal.task.ComparableTask;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Futures that take their task's place in a priority queue. Each keeps the task for good, since a cancelled future is
 * still in the queue and is still compared.
 */
final class ComparableFutures {
    private ComparableFutures() {}

    /** For a pool from a constructor. */
    static final class Plain<V extends @Nullable Object> extends TaskFuture<V> implements ComparableTask {
        private final Object sortKey;

        Plain(FutureOwner pool, Callable<V> task, Object sortKey) {
            super(pool, task, sortKey);
            this.sortKey = sortKey;
        }

        @Override
        public Object sortKey() {
            return sortKey;
        }
    }

    /** For a pool from a builder. */
    static final class Tracked<V extends @Nullable Object> extends TrackedTaskFuture<V> implements ComparableTask {
        private final Object sortKey;

        Tracked(FutureOwner pool, Callable<V> task, Object sortKey) {
            super(pool, task, sortKey);
            this.sortKey = sortKey;
        }

        @Override
        public Object sortKey() {
            return sortKey;
        }
    }
}
