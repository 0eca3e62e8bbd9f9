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
 * But to take the oldest is to begin another branch of a tree. So each time that has made the queue longer than ever, the next
 * time has to wait for twice as many tasks.
 */
class OwnQueue extends ListOwner<Runnable> implements OwnSubmissions {
    private static final int LONGEST_IN_ORDER = 32;
    private static final int USUAL_NEWEST_IN_A_ROW = 256;
    private static final int MOST_TURNS_BETWEEN_VISITS = 256;

    final LocalQueue queue;
    private final long longestInOrder;
    final int threadId = (int) Thread.currentThread().getId();

    /** Null once the worker has left. Plain, and pairs with nothing: any other thread only finds that it is not its own. */
    @Nullable
    Thread thread = Thread.currentThread();

    /** Where the current task's submissions begin. */
    private long firstSubmission;

    /** How many tasks the queue would hold if no other thread used it. It starts again whenever the queue is empty. */
    private long length;

    private long newestInARow;
    private boolean hasTurnEnded;

    // These start again whenever the queue is short.
    private long leastNewestInARow;
    private long greatestLength;
    private boolean hasBranched;
    private int turnsBetweenVisits;
    private int turnsUntilVisit;

    static OwnQueue padded(LocalQueue queue, boolean keepsOrder) {
        return new Padded(queue, keepsOrder);
    }

    private OwnQueue(LocalQueue queue, boolean keepsOrder) {
        super(queue.list);
        longestInOrder = keepsOrder ? Long.MAX_VALUE : LONGEST_IN_ORDER;
        this.queue = queue;
        firstSubmission = back();
        length = queue.list.sizeAtMost();
    }

    /** Call this between any two tasks. It returns how many the first has submitted. */
    long taskEnded() {
        long back = back();
        long submitted = back - firstSubmission;
        if (submitted != 0) {
            firstSubmission = back;
            length += submitted;
        }
        return submitted;
    }

    boolean expectsTasks() {
        return length > 0;
    }

    /** Returns whether the worker may visit another queue in the next turn. */
    boolean turnEnded() {
        hasTurnEnded = true;
        if (length <= longestInOrder) {
            turnsBetweenVisits = 0;
            turnsUntilVisit = 0;
        }
        turnsUntilVisit = Math.max(turnsUntilVisit - 1, 0);
        return turnsUntilVisit == 0;
    }

    /** Call this when a task that a visit had put first has submitted several. That has begun another branch too. */
    void visitBranched() {
        turnsBetweenVisits = Math.min(2 * turnsBetweenVisits + 1, MOST_TURNS_BETWEEN_VISITS);
        turnsUntilVisit = turnsBetweenVisits;
    }

    /** Takes what {@link #taskEnded} has returned. */
    @Nullable
    Runnable poll(long submitted) {
        if (!expectsTasks()) {
            return null;
        }
        Runnable task = null;
        if (length > longestInOrder) {
            task = takesOldest(submitted) ? null : pollNewest();
        } else if (greatestLength > 0) {
            greatestLength = 0;
            leastNewestInARow = 0;
        }
        if (task == null) {
            task = pollOldest();
        }
        length = task == null ? 0 : length - 1;
        return task;
    }

    private boolean takesOldest(long submitted) {
        hasBranched |= submitted > 1;
        boolean isDue = submitted == 1 || (hasTurnEnded && newestInARow >= USUAL_NEWEST_IN_A_ROW);
        if (!isDue || newestInARow < leastNewestInARow) {
            newestInARow++;
            return false;
        }
        if (hasBranched && length > greatestLength) {
            leastNewestInARow = 2 * newestInARow + 1;
        }
        greatestLength = Math.max(greatestLength, length);
        newestInARow = 0;
        hasTurnEnded = false;
        hasBranched = false;
        return true;
    }

    /** The position is read plainly, and pairs with nothing. The worker has been seen blocked, and an old one only lists more tasks. */
    @Override
    public long listSince(long position, List<Runnable> entries) {
        var cursor = new Cursor<>(queue.list, Math.max(position, firstSubmission));
        cursor.copyTo(entries);
        return cursor.position();
    }

    @SuppressWarnings({"unused", "MultiVariableDeclaration"})
    private static final class Padded extends OwnQueue {
        private long after1, after2, after3, after4, after5, after6, after7, after8;
        private long after9, after10, after11, after12, after13, after14, after15;

        Padded(LocalQueue queue, boolean keepsOrder) {
            super(queue, keepsOrder);
        }
    }
}
