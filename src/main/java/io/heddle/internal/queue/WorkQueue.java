package io.heddle.internal.queue;

import io.heddle.internal.measure.TenantFigures;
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

        /** Returns null unless the queue keeps apart what this worker submits. Any thread may ask. */
        default @Nullable OwnSubmissions ownSubmissions() {
            return null;
        }

        /** Called when the worker has retired or been replaced, and will take no more entries. */
        default void close() {}
    }

    /** Returns the queue as {@code getQueue} shows it. Its iterator is also how the engine looks at entries. */
    BlockingQueue<Runnable> view();

    Taker newTaker();

    boolean offer(Runnable entry);

    /** Takes this very entry back, and not some other one that equals it. */
    boolean withdraw(Runnable entry);

    /** Like {@link #withdraw}, for a caller that will run the entry in a worker's place. Returns what to run, or null. */
    default @Nullable Runnable takeToRun(Runnable entry) {
        return withdraw(entry) ? entry : null;
    }

    /**
     * Returns the queued entry to run so that this one gets done: the entry itself, unless it has to wait for another. It
     * returns null if that other one is running already.
     */
    default @Nullable Runnable firstToRunFor(Runnable entry) {
        return entry;
    }

    /** Takes out the entry that {@code DiscardOldestPolicy} drops for a new one, if there is one. */
    default @Nullable Runnable pollToDiscard(Runnable newEntry) {
        return view().poll();
    }

    /** Returns what the queue knows of the tenants that it serves. */
    default List<TenantFigures> tenants() {
        return List.of();
    }

    /** Removes an entry that equals the task. */
    boolean remove(Runnable task);

    /** Moves every entry, due or not, to an empty list. */
    void drainTo(List<Runnable> entries);

    /** Removes and returns the entries that are known not to be due within the delay. */
    List<Runnable> removeDueAfter(long delayNanos);

    boolean isEmpty();

    /** Like {@link #isEmpty}, but false too while an entry that the queue does not show is on its way to a worker. */
    default boolean isDrained() {
        return isEmpty();
    }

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

    /**
     * Tells a thread that has just queued an entry whether a watch for deadlocks has to find out if it is a worker. It need not if
     * no worker has submitted anything, or if the watch is running and the worker has {@link Taker#ownSubmissions}.
     */
    default boolean mayHideSubtask(boolean isWatched) {
        return true;
    }

    /** Tells whether the queue may hold entries that wrap their tasks, whatever the pool's own options. */
    default boolean wrapsTasks() {
        return false;
    }

    /** Returns how long the oldest entry has waited, or -1 if none does or the queue cannot know. It waits for no lock. */
    default long oldestWaitNanos() {
        return -1;
    }

    /** Like {@link #oldestWaitNanos}, for the entries that are out of sight because they wait for this running one. */
    default long oldestWaitBehind(Runnable running) {
        return -1;
    }
}
