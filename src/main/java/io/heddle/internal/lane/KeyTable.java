package io.heddle.internal.lane;

import io.heddle.internal.task.LinkedTask;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/**
 * The keys that have tasks. Equal keys share one open {@link Key}, since a key is closed under its lock, and a submitter
 * that finds it closed once it has the lock starts again.
 *
 * <p>The last task of a closed key happens-before the first of its successor: the submitter has either read that the key
 * is closed, or found it gone from the map.
 */
final class KeyTable<T extends LinkedTask<T>> {
    private final ConcurrentMap<Key<T>, Key<T>> keys = new ConcurrentHashMap<>();

    /** Returns the open key for a value, locked. This is the only place that calls the value's own methods. */
    @SuppressWarnings("ReferenceEquality") // It asks whether its own object has gone into the map.
    Key<T> lock(Object value) {
        var fresh = new Key<T>(value, value.hashCode());
        while (true) {
            Key<T> found = keys.get(fresh);
            if (found == null) {
                found = add(fresh);
            }
            if (found == fresh) {
                return fresh;
            }
            found.lock();
            if (!found.isClosed) {
                return found;
            }
            found.unlock();
        }
    }

    private Key<T> add(Key<T> fresh) {
        try {
            Key<T> found = keys.putIfAbsent(fresh, fresh);
            return found == null ? fresh : found;
        } catch (Throwable failure) {
            // The map may have run out of memory after it had added the key.
            unlock(fresh);
            throw failure;
        }
    }

    /** Unlocks a key, and drops it if it has no task left. */
    void unlock(Key<T> key) {
        boolean isUnused = key.isEmpty() && !key.isClosed;
        if (isUnused) {
            key.isClosed = true;
        }
        key.unlock();
        if (isUnused) {
            try {
                keys.remove(key);
            } catch (OutOfMemoryError heapIsFull) {
                // If the key has stayed, it is only in the way.
            }
        }
    }

    /** Has every key that stays open during the iteration. */
    Iterable<Key<T>> all() {
        return keys.keySet();
    }
}
