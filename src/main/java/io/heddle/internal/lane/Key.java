package io.heddle.internal.lane;

import io.heddle.internal.sync.BriefLock;
import io.heddle.internal.task.LinkedTask;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of one key, in a linked list: the <em>holder</em>, which is ready or running, and the <em>followers</em> that
 * wait behind it. It is its own lock, which guards the list.
 *
 * <p>The worker that ends a holder may claim the next task without the lock, so that it and a submitter do not fight over
 * this object. The list then still begins with tasks that are over, until somebody who has the lock asks about it.
 *
 * <p>It is also its own entry in the {@link KeyTable}. It keeps the hash code, and once it is closed it equals only itself.
 * So a worker can take it out of the table without calling the user's code.
 */
@SuppressWarnings({"serial", "rawtypes"
}) // It is never serialized, and the map compares only a class that names itself raw.
final class Key<T extends LinkedTask<T>> extends BriefLock implements Comparable<Key> {
    // Every submission makes a key to look up, and final fields would cost that a memory fence on ARM.
    private Object value;
    private int hash;

    private @Nullable T first;
    private @Nullable T last;
    private int length;

    /** Whether the holder's caller has its result. */
    boolean isHolderSettled;

    /** Whether the holder has its result and a follower, and so counts among the hand-overs that are due. */
    boolean isHandOverDue;

    /** Set under the lock when the last task has gone. A later task of the same key gets a new object. */
    volatile boolean isClosed;

    /** The caller holds the new key's lock. */
    Key(Object value, int hash) {
        super(true);
        this.value = value;
        this.hash = hash;
    }

    boolean isEmpty() {
        return first == null;
    }

    /** The task becomes the holder if there is no other, and else a follower. */
    void add(T task) {
        T before = last;
        last = task;
        length++;
        if (before == null) {
            first = task;
        } else {
            task.previous = before;
            before.next = task;
            task.startWaiting();
        }
    }

    /** Returns null only in a stopped pool, where no follower becomes a holder. */
    @Nullable
    T holder() {
        for (T task = first; task != null && !task.isWaiting(); task = first) {
            if (task.next == null || task.next.isWaiting()) {
                return task;
            }
            unlink(task);
        }
        return null;
    }

    @Nullable
    T firstFollower() {
        T holder = holder();
        return holder == null ? first : holder.next;
    }

    int followerCount() {
        int holders = holder() == null ? 0 : 1;
        return length - holders;
    }

    @Nullable
    T lastFollower() {
        T task = last;
        return task != null && task.isWaiting() ? task : null;
    }

    boolean removeFollower(T task) {
        boolean isClaimed = task.claim();
        if (isClaimed) {
            unlink(task);
        }
        return isClaimed;
    }

    /** Only the thread that has the holder calls this. If {@code passesOn}, it returns the new holder. */
    @Nullable
    T removeHolder(boolean passesOn) {
        unlink(Objects.requireNonNull(holder()));
        isHolderSettled = false;
        return passesOn && first != null && first.claim() ? first : null;
    }

    private void unlink(T task) {
        T previous = task.previous;
        T next = task.next;
        if (previous == null) {
            first = next;
        } else {
            previous.next = next;
        }
        if (next == null) {
            last = previous;
        } else {
            next.previous = previous;
        }
        task.previous = null;
        task.next = null;
        length--;
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Key<?> key
                        && !isClosed
                        && !key.isClosed
                        && (value == key.value || value.equals(key.value)));
    }

    /** Lets the table search in logarithmic time among strings or numbers whose hash codes collide. All other keys tie. */
    @Override
    public int compareTo(Key other) {
        if (value instanceof String text && other.value instanceof String otherText) {
            return text.compareTo(otherText);
        }
        if (value instanceof Long number && other.value instanceof Long otherNumber) {
            return number.compareTo(otherNumber);
        }
        return kind() - other.kind();
    }

    private int kind() {
        return value instanceof String ? 0 : value instanceof Long ? 1 : 2;
    }
}
