package io.heddle.internal.queue;

import io.heddle.internal.task.PoolTask;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Adapts any {@link BlockingQueue}. The queues that can do better than its interface allows have subclasses. */
public class BlockingWorkQueue implements WorkQueue {
    private final BlockingQueue<Runnable> queue;

    public BlockingWorkQueue(BlockingQueue<Runnable> queue) {
        this.queue = queue;
    }

    @Override
    public final BlockingQueue<Runnable> view() {
        return queue;
    }

    @Override
    public Taker newTaker() {
        return new BlockingTaker(queue);
    }

    @Override
    public boolean offer(Runnable entry) {
        return queue.offer(entry);
    }

    /**
     * {@code remove(entry)} could remove a different task that equals this one, so this first passes a key that equals
     * only the entry itself. Some queues do not search with the argument's {@code equals}, and those are given the
     * entry.
     */
    @Override
    @SuppressWarnings("CollectionIncompatibleType") // Collection.remove asks its argument what it equals.
    public boolean withdraw(Runnable entry) {
        try {
            return queue.remove(new Identity(entry)) || (holds(entry) && queue.remove(entry));
        } catch (ClassCastException | OutOfMemoryError queueWantsATaskOrHeapIsFull) {
            return queue.remove(entry);
        }
    }

    private boolean holds(Runnable entry) {
        return Arrays.stream(queue.toArray()).anyMatch(queued -> queued == entry);
    }

    @Override
    public boolean remove(Runnable task) {
        return queue.remove(task);
    }

    @Override
    public void drainTo(List<Runnable> entries) {
        queue.drainTo(entries);
        // drainTo may leave entries behind, as a DelayQueue does with those that are not due.
        if (!queue.isEmpty()) {
            for (Runnable entry : List.copyOf(queue)) {
                if (queue.remove(entry)) {
                    entries.add(entry);
                }
            }
        }
    }

    @Override
    public List<Runnable> removeDueAfter(long delayNanos) {
        return List.of();
    }

    @Override
    public boolean isEmpty() {
        return queue.isEmpty();
    }

    @Override
    public boolean hasDueTask() {
        return PoolTask.isDue(queue.peek());
    }

    @Override
    public boolean mayHaveRoom() {
        return queue.remainingCapacity() > 0;
    }

    @Override
    public final int size() {
        return queue.size();
    }

    /** {@code BlockingQueue} has no other way to get the size, so this may lock after all. */
    @Override
    public int sizeWithoutLocking() {
        return queue.size();
    }

    /** While the queue is changing, this is an estimate. */
    @Override
    public int capacity() {
        int room = queue.remainingCapacity();
        return room > Integer.MAX_VALUE / 2
                ? Integer.MAX_VALUE
                : (int) Math.min((long) room + queue.size(), Integer.MAX_VALUE);
    }

    @Override
    public void checkCapacity(int capacity) {
        throw new UnsupportedOperationException("resize: capacity needs a HeddleQueue, but the queue is a "
                + queue.getClass().getName() + "; use resize(core, max)");
    }

    @Override
    public void setCapacity(int capacity) {
        checkCapacity(capacity);
    }

    @Override
    public @Nullable ArrivalTimes arrivalTimes() {
        return null;
    }

    @Override
    public boolean holdsTimers() {
        return false;
    }

    @Override
    public boolean comparesEntries() {
        return queue instanceof PriorityBlockingQueue;
    }

    /** Takes through the interface of the queue. */
    protected static class BlockingTaker implements Taker {
        private final BlockingQueue<Runnable> queue;

        /**
         * A user's queue may override {@code take} and rely on the pool calling it, as the JDK's does. So the shortcut
         * through {@code poll()} is used only on a plain {@code LinkedBlockingQueue}.
         */
        private final boolean mayPoll;

        protected BlockingTaker(BlockingQueue<Runnable> queue) {
            this.queue = queue;
            mayPoll = queue.getClass() == LinkedBlockingQueue.class;
        }

        @Override
        public @Nullable Runnable pollNow() {
            return mayPoll ? queue.poll() : null;
        }

        @Override
        public Runnable take() throws InterruptedException {
            return queue.take();
        }

        @Override
        public @Nullable Runnable poll(long nanos) throws InterruptedException {
            return queue.poll(nanos, TimeUnit.NANOSECONDS);
        }

        @Override
        public boolean seldomWaitsUnderLoad() {
            return false;
        }
    }

    /** Equals one object, and no other that is equal to it. */
    private static final class Identity {
        private final Runnable entry;

        Identity(Runnable entry) {
            this.entry = entry;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other == entry;
        }

        @Override
        public int hashCode() {
            return entry.hashCode();
        }
    }
}
