package io.heddle.internal.task;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * An entry that can wait in a linked list, behind a task that has to end first. The list's lock guards the links. Of the
 * threads that want the entry, with that lock or without, the one whose {@link #claim} succeeds gets it.
 */
public abstract class LinkedTask<T extends LinkedTask<T>> extends WrappedTask {
    /** Not a {@code VarHandle}, whose first use allocates. */
    @SuppressWarnings("rawtypes")
    private static final AtomicIntegerFieldUpdater<LinkedTask> WAITING =
            AtomicIntegerFieldUpdater.newUpdater(LinkedTask.class, "waiting");

    public @Nullable T previous;
    public @Nullable T next;
    private volatile int waiting;

    protected LinkedTask(Runnable entry) {
        super(unwrap(entry), entry, ownFutureIn(entry));
    }

    /** Call this once, when the entry is in its list. */
    public final void startWaiting() {
        waiting = 1;
    }

    public final boolean isWaiting() {
        return waiting == 1;
    }

    public final boolean claim() {
        return WAITING.compareAndSet(this, 1, 0);
    }
}
