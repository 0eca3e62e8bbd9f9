package io.heddle.internal.future;

import io.heddle.internal.task.WrappedTask;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * A task that a running task has submitted to its own pool, and the ones before it. The chain is immutable, so any
 * thread may read it. It refers to the tasks weakly, since most have long since run.
 */
public final class Subtask extends WeakReference<Runnable> {
    private static final int LEAST_BETWEEN_PRUNINGS = 64;

    final @Nullable Subtask earlier;

    /** How many more may be added before those that have left the queue are dropped. */
    private final int untilPruning;

    private Subtask(Runnable entry, @Nullable Subtask earlier, int untilPruning) {
        super(entry);
        this.earlier = earlier;
        this.untilPruning = untilPruning;
    }

    /**
     * Returns the chain with the entry added. Pruning keeps it within about twice the queue's length, in amortised
     * constant time.
     */
    static Subtask add(@Nullable Subtask chain, Runnable entry, BlockingQueue<Runnable> queue) {
        if (chain == null || chain.untilPruning > 0) {
            return new Subtask(entry, chain, chain == null ? LEAST_BETWEEN_PRUNINGS : chain.untilPruning - 1);
        }
        int queueSize = queue.size();
        if (chain.isShorterThan(queueSize)) {
            return new Subtask(entry, chain, Math.max(queueSize, LEAST_BETWEEN_PRUNINGS));
        }
        Subtask pruned = null;
        for (Runnable queued : stillQueued(entriesSince(chain, null), queue)) {
            pruned = new Subtask(queued, pruned, 0);
        }
        return new Subtask(entry, pruned, Math.max(queueSize, LEAST_BETWEEN_PRUNINGS));
    }

    private boolean isShorterThan(int length) {
        Subtask link = this;
        for (int seen = 0; link != null && seen < length; seen++) {
            link = link.earlier;
        }
        return link == null;
    }

    /** Returns the tasks that came after the given link, or all of them if it is not in the chain. */
    public static List<Runnable> entriesSince(@Nullable Subtask chain, @Nullable Subtask known) {
        List<Runnable> entries = new ArrayList<>();
        for (Subtask link = chain; link != null && link != known; link = link.earlier) {
            Runnable entry = link.get();
            if (entry != null) {
                entries.add(entry);
            }
        }
        return entries;
    }

    /** Returns those of the entries that are in the queue, in its order. */
    public static List<Runnable> stillQueued(Collection<Runnable> entries, BlockingQueue<Runnable> queue) {
        Set<Runnable> wanted = Collections.newSetFromMap(new IdentityHashMap<>());
        wanted.addAll(entries);
        List<Runnable> found = new ArrayList<>();
        for (Iterator<Runnable> all = queue.iterator(); !wanted.isEmpty() && all.hasNext(); ) {
            Runnable queued = all.next();
            if (wanted.remove(queued) || wanted.remove(WrappedTask.unwrap(queued))) {
                found.add(queued);
            }
        }
        return found;
    }
}
