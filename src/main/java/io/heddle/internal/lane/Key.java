package io.heddle.internal.lane;

import io.heddle.internal.sync.BriefLock;
import io.heddle.internal.util.Chain;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of one key: the <em>holder</em>, which is ready or running, and the <em>followers</em> that wait behind it. It
 * is its own lock, which guards both.
 *
 * <p>It is also its own entry in the {@link KeyTable}. It keeps the hash code, and once it is closed it equals only itself.
 * So a worker can take it out of the table without calling the user's code.
 */
@SuppressWarnings({"serial", "rawtypes"
}) // It is never serialized, and the map compares only a class that names itself raw.
final class Key<T extends Chain.Link<T>> extends BriefLock implements Comparable<Key> {
    private final Object value;
    private final int hash;

    @Nullable
    T holder;

    /** Whether the holder has its result and a follower, and so counts among the hand-overs that are due. */
    boolean isHandOverDue;

    /** Null until there is a follower, since most keys never have one. */
    private @Nullable Chain<T> followers;

    /** Set under the lock when the last task has gone. A later task of the same key gets a new object. */
    volatile boolean isClosed;

    /** The caller holds the new key's lock. */
    Key(Object value, int hash) {
        super(true);
        this.value = value;
        this.hash = hash;
    }

    Chain<T> followers() {
        if (followers == null) {
            followers = new Chain<>();
        }
        return followers;
    }

    @Nullable
    T firstFollower() {
        return followers == null ? null : followers.first();
    }

    int followerCount() {
        return followers == null ? 0 : followers.size();
    }

    boolean isFollower(T task) {
        return followers != null && followers.contains(task);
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
