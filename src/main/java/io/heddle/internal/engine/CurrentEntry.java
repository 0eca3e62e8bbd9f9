package io.heddle.internal.engine;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The entry that one worker is running. Only that worker writes it, and any thread may read it.
 *
 * <p>The default garbage collector puts a memory fence after a store into an old object, which would slow down tiny
 * tasks. So the entry sits in a holder that is replaced often enough to stay young.
 */
final class CurrentEntry {
    private static final int TASKS_PER_HOLDER = 1024;

    private volatile AtomicReference<@Nullable Runnable> holder = new AtomicReference<>();

    void set(Runnable entry, long taskNumber) {
        if (taskNumber % TASKS_PER_HOLDER == TASKS_PER_HOLDER - 1) {
            renewHolder();
        }
        // Opaque, and pairs with nothing: a reader only hands the entry on, and its submitter has published it.
        holder.setOpaque(entry);
    }

    private void renewHolder() {
        try {
            holder = new AtomicReference<>();
        } catch (OutOfMemoryError heapIsFull) {
            // The old holder works as well.
        }
    }

    void clear() {
        // Opaque: the release write that counts the task as completed publishes it.
        holder.setOpaque(null);
    }

    @Nullable
    Runnable get() {
        return holder.get();
    }
}
