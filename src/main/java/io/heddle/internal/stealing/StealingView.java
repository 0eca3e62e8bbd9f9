package io.heddle.internal.stealing;

import io.heddle.internal.queue.PollingQueue;
import io.heddle.internal.queue.Traversal;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.StackRoom;
import java.util.Collection;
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

    @Override
    public boolean removeIf(Predicate<? super Runnable> filter) {
        return iterator().removeMatches(Arguments.notNull(filter, "filter"), false);
    }

    @Override
    public Traversal<Runnable> iterator() {
        return new Traversal<>(tasks.lists()) {
            @Override
            protected void removed() {
                tasks.countIf(true);
            }
        };
    }

    @Override
    public Spliterator<Runnable> spliterator() {
        return Spliterators.spliterator(this, Spliterator.CONCURRENT | Spliterator.NONNULL);
    }
}
