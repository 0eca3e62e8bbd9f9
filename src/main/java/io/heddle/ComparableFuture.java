package io.heddle;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A future that takes its task's place in a priority queue. It keeps the task for good, since a cancelled future is
 * still in the queue and still compared.
 */
@SuppressWarnings("ComparableType") // The other element may be a task that was given to execute.
interface ComparableFuture extends Comparable<Object> {
    Comparable<?> key();

    /** Returns the task that an element of the queue stands for. */
    static Object keyOf(Object element) {
        if (element instanceof ComparableFuture future) {
            return future.key();
        }
        return element instanceof Runnable task ? Carrier.original(task) : element;
    }

    @Override
    @SuppressWarnings("unchecked") // As in the queue itself, tasks that do not compare give a ClassCastException.
    default int compareTo(Object other) {
        return ((Comparable<Object>) key()).compareTo(keyOf(other));
    }

    /** For a pool from a constructor. */
    final class Plain<V extends @Nullable Object> extends TaskFuture<V> implements ComparableFuture {
        private final Comparable<?> key;

        Plain(Engine engine, Callable<V> task, Comparable<?> key) {
            super(engine, task);
            this.key = key;
        }

        @Override
        public Comparable<?> key() {
            return key;
        }
    }

    /** For a pool from a builder. */
    final class WithGuards<V extends @Nullable Object> extends GuardedFuture<V> implements ComparableFuture {
        private final Comparable<?> key;

        WithGuards(Engine engine, Callable<V> task, Comparable<?> key) {
            super(engine, task);
            this.key = key;
        }

        @Override
        public Comparable<?> key() {
            return key;
        }
    }
}
