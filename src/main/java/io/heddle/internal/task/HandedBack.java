package io.heddle.internal.task;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/** Finds the caller's own task in what a pool hands back. */
public final class HandedBack {
    /** A completion service's wrapper hides the future inside it, so that is noted here before the pool forgets it. */
    private static final Map<Runnable, Object> BEHIND_WRAPPERS = Collections.synchronizedMap(new WeakHashMap<>());

    private HandedBack() {}

    /** Returns what the caller holds for an entry that leaves the pool for good. */
    public static Runnable of(Runnable entry) {
        Runnable task = WrappedTask.unwrap(entry);
        if (task != entry && ForeignTasks.isCompletionServiceWrapper(task)) {
            try {
                Object submitted = PoolTask.submittedOf(entry);
                if (submitted != task) {
                    BEHIND_WRAPPERS.put(task, submitted);
                }
            } catch (OutOfMemoryError heapIsFull) {
                // The wrapper itself must still be handed back.
            }
        }
        return task;
    }

    public static Object submittedOf(Runnable handedBack) {
        Object task = PoolTask.submittedOf(handedBack);
        if (!(task instanceof Runnable runnable)) {
            return task;
        }
        return ForeignTasks.isCompletionServiceWrapper(runnable)
                ? BEHIND_WRAPPERS.getOrDefault(runnable, runnable)
                : Stages.functionOf(runnable);
    }
}
