package io.heddle;

import org.jspecify.annotations.Nullable;

/**
 * Wraps a task that was given to {@code execute}, where the queue needs more than the task: its decorated form, the
 * future inside it, or a way to compare it with futures. The pool unwraps it wherever it gives the task back.
 *
 * @param original what the caller holds
 * @param body what runs: the original, decorated if need be
 * @param inner the pool's own future, if the original is a completion service's wrapper around one
 */
@SuppressWarnings("ComparableType") // The other element may be a future.
record Carrier(Runnable original, Runnable body, @Nullable Runnable inner) implements Runnable, Comparable<Object> {
    /** Returns what the caller holds. */
    static Runnable original(Runnable queued) {
        return queued instanceof Carrier carrier ? carrier.original : queued;
    }

    @Override
    public void run() {
        body.run();
    }

    /** In a priority queue it takes the task's place in the order. */
    @Override
    @SuppressWarnings("unchecked") // As in the queue itself, tasks that do not compare give a ClassCastException.
    public int compareTo(Object other) {
        return ((Comparable<Object>) original).compareTo(ComparableFuture.keyOf(other));
    }

    @Override
    public String toString() {
        return original.toString();
    }
}
