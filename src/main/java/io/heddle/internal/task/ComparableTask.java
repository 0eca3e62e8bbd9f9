package io.heddle.internal.task;

/** An entry that takes the place of the caller's task in a priority queue, and so compares as that task does. */
@SuppressWarnings("ComparableType") // The other element may be the caller's own task.
public interface ComparableTask extends Comparable<Object> {
    /** Returns the caller's task. */
    Object sortKey();

    @Override
    @SuppressWarnings("unchecked") // As in the queue itself, tasks that do not compare give a ClassCastException.
    default int compareTo(Object other) {
        return ((Comparable<Object>) sortKey())
                .compareTo(other instanceof ComparableTask task ? task.sortKey() : other);
    }
}
