package io.heddle;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A future that takes its task's place in a priority queue. It keeps the task for good, since a cancelled future is
 * still in the queue and still compared.
 */
@SuppressWarnings("ComparableType") // The other element may be a task that was given to execute.
final class ComparableFuture<V extends @Nullable Object> extends TaskFuture<V> implements Comparable<Object> {
    private final Comparable<Object> key;

    @SuppressWarnings("unchecked") // As in the queue itself, tasks that do not compare give a ClassCastException.
    ComparableFuture(Engine engine, Callable<V> task, Comparable<?> key) {
        super(engine, task);
        this.key = (Comparable<Object>) key;
    }

    @Override
    public int compareTo(Object other) {
        return key.compareTo(other instanceof ComparableFuture<?> future ? future.key : other);
    }
}
