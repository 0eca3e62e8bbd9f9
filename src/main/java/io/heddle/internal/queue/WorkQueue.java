package io.heddle.internal.queue;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * The seam for queues: what the engine needs from the place where tasks wait. Any thread may call any method. Whoever
 * takes an entry out owns its fate, and only one thread succeeds in that.
 */
public interface WorkQueue {
    /** One worker's way to take entries. */
    interface Taker {
        /** Returns an entry if one can be had at once. Null means only that the worker has to ask with a wait. */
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

    /** Returns the size for statistics, which must not hold up a task. */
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
