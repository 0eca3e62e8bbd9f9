package io.heddle.internal.stealing;

import io.heddle.internal.queue.Cursor;
import io.heddle.internal.queue.ListOwner;
import io.heddle.internal.queue.OwnSubmissions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A worker's own queue, as that worker uses it.
 *
 * <p>It takes the oldest task first. But where tasks each submit several, that order has a whole level of their tree
 * waiting at once, which fills the capacity and the cache. So once the queue has grown by some tens of tasks, the worker takes the
 * newest. It still takes the oldest after a task that submitted exactly one, as a loop does, and now and then in any case.
 */
class OwnQueue extends ListOwner<Runnable> implements OwnSubmissions {
    static final int LONGEST_IN_ORDER = 32;
    static final int LEAST_NEWEST_IN_A_ROW = 256;

    final LocalQueue queue;
    final int threadId = (int) Thread.currentThread().getId();

    /** Null once the worker has left. Plain, and pairs with nothing: any other thread only finds that it is not its own. */
    @Nullable
    Thread thread = Thread.currentThread();

    /** Where the current task's submissions begin. */
    private long firstSubmission;

    /** How many tasks the queue would hold if no thief came, so never too few. It starts again whenever the queue is empty. */
    private long length;

    private int newestInARow;
    private boolean oldestIsDue;

    static OwnQueue padded(LocalQueue queue) {
        return new Padded(queue);
    }

    private OwnQueue(LocalQueue queue) {
        super(queue.list);
        this.queue = queue;
        firstSubmission = back();
        length = queue.list.sizeAtMost();
    }

    /** Call this between any two tasks. It returns how many the first has submitted. */
    long taskEnded() {
        long back = back();
        long submitted = back - firstSubmission;
        firstSubmission = back;
        length += submitted;
        return submitted;
    }

    void turnEnded() {
        oldestIsDue = newestInARow >= LEAST_NEWEST_IN_A_ROW;
    }

    /** Takes what {@link #taskEnded} has returned. */
    @Nullable
    Runnable poll(long submitted) {
        if (length == 0) {
            return null;
        }
        Runnable task = submitted != 1 && length > LONGEST_IN_ORDER ? pollNewestUnlessOldestIsDue() : null;
        if (task == null) {
            task = pollOldest();
        }
        length = task == null ? 0 : length - 1;
        return task;
    }

    private @Nullable Runnable pollNewestUnlessOldestIsDue() {
        if (oldestIsDue) {
            oldestIsDue = false;
            newestInARow = 0;
            return null;
        }
        newestInARow++;
        return pollNewest();
    }

    /** The position is read plainly, and pairs with nothing. The worker has been seen blocked, and an old one only lists more tasks. */
    @Override
    public long listSince(long position, List<Runnable> entries) {
        var cursor = new Cursor<>(queue.list, Math.max(position, firstSubmission));
        for (Runnable entry = cursor.advance(); entry != null; entry = cursor.advance()) {
            entries.add(entry);
        }
        return cursor.position();
    }

    @SuppressWarnings({"unused", "MultiVariableDeclaration"})
    private static final class Padded extends OwnQueue {
        private long after1, after2, after3, after4, after5, after6, after7, after8;
        private long after9, after10, after11, after12, after13, after14, after15;

        Padded(LocalQueue queue) {
            super(queue);
        }
    }
}
