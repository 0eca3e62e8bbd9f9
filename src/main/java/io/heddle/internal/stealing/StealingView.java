package io.heddle.internal.stealing;

import io.heddle.internal.queue.Cursor;
import io.heddle.internal.queue.PollingQueue;
import io.heddle.internal.queue.SegmentList;
import io.heddle.internal.queue.Slot;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.StackRoom;
import java.util.Collection;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What {@code getQueue} shows of a work-stealing pool: one queue after another. Its head is the task that has waited longest. */
public final class StealingView extends PollingQueue {
    private final StealingQueue tasks;
    private final LocalQueues queues;

    public StealingView(StealingQueue tasks) {
        this.tasks = tasks;
        queues = tasks.queues;
    }

    @Override
    public int size() {
        return (int) Math.min(queues.size(), Integer.MAX_VALUE);
    }

    @Override
    public boolean isEmpty() {
        return queues.isEmpty();
    }

    @Override
    public int remainingCapacity() {
        return Math.max(tasks.capacity() - size(), 0);
    }

    @Override
    public boolean offer(Runnable entry) {
        return tasks.offer(Arguments.notNull(entry, "element"));
    }

    @Override
    protected boolean offerForWaiter(Runnable entry) {
        return tasks.offer(entry) || (tasks.capacity() == 0 && tasks.offerBefore(entry, queues.departures() + 1));
    }

    @Override
    public @Nullable Runnable peek() {
        return tasks.peek();
    }

    @Override
    public @Nullable Runnable poll() {
        StackRoom.require();
        for (LocalQueue queue = queues.oldest(); queue != null; queue = queues.oldest()) {
            Runnable entry = queue.list.poll();
            if (tasks.countIf(entry != null)) {
                return entry;
            }
        }
        return null;
    }

    /** If the target throws, the entry that it refused rejoins the queue. */
    @Override
    public int drainTo(Collection<? super Runnable> target, int maxElements) {
        if (Arguments.notNull(target, "target") == this) {
            throw new IllegalArgumentException("target must not be this queue");
        }
        StackRoom.require();
        int drained = 0;
        for (LocalQueue queue : queues.all()) {
            long left = Math.min(queue.list.sizeAtMost(), (long) maxElements - drained);
            for (; left > 0 && moveOne(queue, target); left--) {
                drained++;
            }
        }
        return drained;
    }

    private boolean moveOne(LocalQueue queue, Collection<? super Runnable> target) {
        Runnable entry = queue.list.poll();
        if (entry == null) {
            return false;
        }
        tasks.countIf(true);
        try {
            target.add(entry);
            return true;
        } catch (Throwable refusal) {
            tasks.restore(queue, entry);
            throw refusal;
        }
    }

    @Override
    public void clear() {
        StackRoom.require();
        for (LocalQueue queue : queues.all()) {
            long left = queue.list.sizeAtMost();
            while (left > 0 && tasks.countIf(queue.list.poll() != null)) {
                left--;
            }
        }
    }

    @Override
    public boolean remove(@Nullable Object element) {
        return element != null && tasks.withdrawFirstIf(element::equals, any -> true) != null;
    }

    /** Unlike a loop over an iterator, this answers true only if it was this call that removed an entry. */
    @Override
    public boolean removeIf(Predicate<? super Runnable> filter) {
        Arguments.notNull(filter, "filter");
        boolean removed = false;
        for (var traversal = new Traversal(); traversal.hasNext(); ) {
            removed |= filter.test(traversal.next()) && traversal.tryRemove();
        }
        return removed;
    }

    @Override
    public Iterator<Runnable> iterator() {
        return new Traversal();
    }

    @Override
    public Spliterator<Runnable> spliterator() {
        return Spliterators.spliterator(this, Spliterator.CONCURRENT | Spliterator.NONNULL);
    }

    /** An entry, and where it was found. */
    private record Found(Runnable entry, SegmentList<Runnable> list, Slot slot) {}

    /** Reads one entry ahead, so that {@code next} succeeds after {@code hasNext} whatever other threads remove. */
    private final class Traversal implements Iterator<Runnable> {
        private final LocalQueue[] all = queues.all();
        private int index;
        private @Nullable Cursor<Runnable> cursor;
        private @Nullable Found upcoming = find();
        private @Nullable Found latest;

        private @Nullable Found find() {
            for (; index < all.length; index++, cursor = null) {
                if (cursor == null) {
                    cursor = new Cursor<>(all[index].list);
                }
                Runnable entry = cursor.advance();
                if (entry != null) {
                    return new Found(entry, all[index].list, cursor.slot());
                }
            }
            return null;
        }

        @Override
        public boolean hasNext() {
            return upcoming != null;
        }

        @Override
        public Runnable next() {
            Found found = upcoming;
            if (found == null) {
                throw new NoSuchElementException();
            }
            upcoming = find();
            latest = found;
            return found.entry();
        }

        @Override
        public void remove() {
            tryRemove();
        }

        boolean tryRemove() {
            Found found = latest;
            if (found == null) {
                throw new IllegalStateException("remove must follow next");
            }
            StackRoom.require();
            latest = null;
            return tasks.countIf(found.list().remove(found.entry(), found.slot()));
        }
    }
}
