package io.heddle.internal.stealing;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the current thread's own queue. That is on the path of every task, where a {@code ThreadLocal} takes a tenth of the time.
 * So this is a small hash table by thread, which is replaced under the monitor and never changed. Only a thread itself adds or
 * removes its entry, so it always finds what it expects.
 */
final class OwnQueues {
    /** A power of two long, and at most half full. */
    private volatile @Nullable OwnQueue[] table = new OwnQueue[1];

    @Nullable
    OwnQueue ofCurrentThread() {
        Thread thread = Thread.currentThread();
        @Nullable OwnQueue[] current = table;
        for (int index = (int) thread.getId(); ; index++) {
            OwnQueue own = current[index & (current.length - 1)];
            if (own == null || own.thread == thread) {
                return own;
            }
        }
    }

    /** This also drops the entries of the workers that have left, since leaving must need no memory. */
    synchronized void add(OwnQueue newest) {
        List<OwnQueue> entries = new ArrayList<>(List.of(newest));
        for (OwnQueue own : table) {
            if (own != null && own.thread != null) {
                entries.add(own);
            }
        }
        @Nullable OwnQueue[] next = new OwnQueue[4 * Integer.highestOneBit(entries.size())];
        for (OwnQueue own : entries) {
            int index = own.threadId;
            while (next[index & (next.length - 1)] != null) {
                index++;
            }
            next[index & (next.length - 1)] = own;
        }
        table = next;
    }
}
