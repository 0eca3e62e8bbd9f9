package io.heddle.internal.engine;

import io.heddle.internal.util.MemoryShortage;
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

    private AtomicReference<@Nullable Runnable> holder = new AtomicReference<>();

    /** The same holder, for other threads. The worker saves a volatile read by having a field to itself. */
    private volatile AtomicReference<@Nullable Runnable> published = holder;

    private long nextRenewal = TASKS_PER_HOLDER;

    void set(Runnable entry) {
        // Opaque, and pairs with nothing: a reader only hands the entry on, and its submitter has published it.
        holder.setOpaque(entry);
    }

    /** Call this now and then, before {@link #set}. */
    void renewIfOld(long taskNumber) {
        if (taskNumber >= nextRenewal && MemoryShortage.isWorthAsking()) {
            nextRenewal = taskNumber + TASKS_PER_HOLDER;
            try {
                holder = new AtomicReference<>();
                published = holder;
            } catch (OutOfMemoryError heapIsFull) {
                // The old holder works as well.
                MemoryShortage.ranOut();
            }
        }
    }

    void clear() {
        // Opaque, and pairs with nothing: a reader that misses it lists a task that has only just ended.
        holder.setOpaque(null);
    }

    @Nullable
    Runnable get() {
        return published.get();
    }
}
