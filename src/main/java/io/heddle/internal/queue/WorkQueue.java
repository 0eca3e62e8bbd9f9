package io.heddle.internal.queue;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * What the engine needs from the queue in which tasks wait. An <em>entry</em> is a task as the queue holds it: the task
 * itself, its future or a wrapper. Any thread may call any method. Only one thread can succeed in taking an entry out,
 * and that thread must then run it, reject it or hand it back.
 */
public interface WorkQueue {
    /** One worker's way to take entries. */
    interface Taker {
        /** Returns an entry without waiting. Null does not prove that the queue is empty: call a method that waits. */
        @Nullable
        Runnable pollNow();

        /** Waits for an entry without a time limit. */
        @Nullable
        Runnable take() throws InterruptedException;

        /** Waits for an entry, and returns null once the time is up. */
        @Nullable
        Runnable poll(long nanos) throws InterruptedException;

        /** Tells whether a busy worker seldom has to wait, so that a wait means that the load has eased. */
        boolean seldomWaitsUnderLoad();
    }

    /** Returns the queue as {@code getQueue} shows it. Its iterator is also how the engine looks at entries. */
    BlockingQueue<Runnable> view();

    Taker newTaker();

    boolean offer(Runnable entry);

    /** Takes this very entry back, and not some other one that equals it. */
    boolean withdraw(Runnable entry);

    /** Removes an entry that equals the task. */
    boolean remove(Runnable task);

    /** Moves every entry, due or not, to an empty list. */
    void drainTo(List<Runnable> entries);

    /** Removes and returns the entries that are known not to be due within the delay. */
    List<Runnable> removeDueAfter(long delayNanos);

    boolean isEmpty();

    /** Tells whether a worker that asked now would get an entry. */
    boolean hasDueTask();

    /** Tells whether it is worth offering an entry again that was refused. */
    boolean mayHaveRoom();

    int size();

    /** Returns the size for statistics, avoiding any lock that could delay a task if the queue allows that. */
    int sizeWithoutLocking();

    /** Returns {@link Integer#MAX_VALUE} for a queue without bound. */
    int capacity();

    /** Throws unless {@link #setCapacity} would accept this. */
    void checkCapacity(int capacity);

    void setCapacity(int capacity);

    /** Returns what records how long entries wait, or null if the queue cannot know. */
    @Nullable
    ArrivalTimes arrivalTimes();

    /** Tells whether this is a scheduler's queue: its entries have deadlines, and it says when it becomes empty. */
    boolean holdsTimers();

    /** Tells whether the queue compares its entries, so that a future has to compare as its task does. */
    boolean comparesEntries();
}
