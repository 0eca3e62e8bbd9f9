package io.heddle.internal.lane;

import io.heddle.internal.engine.Backlog;
import io.heddle.internal.queue.PollingQueue;
import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.Arguments;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Spliterator;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What {@code getQueue} shows of a builder's pool: the pool's own queue, and from the first call of {@code lane()} all the
 * waiting tasks, wherever they are. That may come at any moment, so whatever is taken is checked afterwards.
 */
public final class LaneView extends PollingQueue {
    private final SegmentQueue<Runnable> queue;
    private final LaneSwitch laneSwitch;

    public LaneView(SegmentQueue<Runnable> queue, LaneSwitch laneSwitch) {
        this.queue = queue;
        this.laneSwitch = laneSwitch;
    }

    @Override
    public int size() {
        Lanes lanes = laneSwitch.lanes();
        return (int) Math.min((lanes == null ? 0 : lanes.queue.held()) + queue.size(), Integer.MAX_VALUE);
    }

    @Override
    public boolean isEmpty() {
        Lanes lanes = laneSwitch.lanes();
        return (lanes == null || lanes.queue.held() == 0) && queue.isEmpty();
    }

    @Override
    public int remainingCapacity() {
        return Math.max(queue.capacity() - size(), 0);
    }

    @Override
    public boolean offer(Runnable entry) {
        Lanes lanes = laneSwitch.lanes();
        return lanes == null
                ? queue.offer(entry)
                : lanes.admission.offer(Arguments.notNull(entry, "element"), queue.capacity());
    }

    @Override
    public boolean offer(Runnable entry, long timeout, TimeUnit unit) throws InterruptedException {
        return laneSwitch.lanes() == null ? queue.offer(entry, timeout, unit) : super.offer(entry, timeout, unit);
    }

    @Override
    protected boolean offerForWaiter(Runnable entry) {
        return Objects.requireNonNull(laneSwitch.lanes()).admission.offer(entry, Math.max(queue.capacity(), 1));
    }

    @Override
    public @Nullable Runnable peek() {
        Runnable first = queue.peek();
        Lanes lanes = laneSwitch.lanes();
        return lanes == null ? first : lanes.entries.peek();
    }

    @Override
    public @Nullable Runnable poll() {
        while (true) {
            Runnable element = queue.poll();
            Lanes lanes = laneSwitch.lanes();
            if (lanes == null) {
                return element;
            }
            if (element != null) {
                Runnable entry = lanes.entries.handOut(element);
                if (entry != null) {
                    return entry;
                }
            } else {
                Runnable held = lanes.entries.peek();
                if (held == null || lanes.entries.withdraw(held)) {
                    return held;
                }
            }
        }
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        long nanos = Arguments.notNull(unit, "unit").toNanos(timeout);
        long deadline = Parker.system.deadline(nanos);
        Runnable entry = laneSwitch.lanes() == null ? null : poll();
        while (entry == null) {
            Runnable element = queue.poll(Parker.system.remaining(nanos, deadline), TimeUnit.NANOSECONDS);
            Lanes lanes = laneSwitch.lanes();
            if (element == null || lanes == null) {
                return element;
            }
            entry = lanes.entries.handOut(element);
        }
        return entry;
    }

    /** A whole drain takes the followers first, or a key's later task could start while an earlier one is being drained. */
    @Override
    public int drainTo(Collection<? super Runnable> target, int maxElements) {
        if (Arguments.notNull(target, "target") == this) {
            throw new IllegalArgumentException("target must not be this queue");
        }
        Lanes lanes = laneSwitch.lanes();
        int size = size();
        if (lanes != null && maxElements == Integer.MAX_VALUE) {
            List<Runnable> entries = new ArrayList<>(size + Backlog.LATE_ARRIVALS);
            lanes.entries.drainTo(entries);
            return addAll(entries, target);
        }
        int drained = 0;
        while (drained < Math.min(maxElements, size)) {
            Runnable entry = poll();
            if (entry == null) {
                break;
            }
            drained += addAll(List.of(entry), target);
        }
        return drained;
    }

    /** If the target throws, the entries that it has not got rejoin the queue. */
    private int addAll(List<Runnable> entries, Collection<? super Runnable> target) {
        int added = 0;
        try {
            for (; added < entries.size(); added++) {
                target.add(entries.get(added));
            }
            return added;
        } finally {
            for (Runnable entry : entries.subList(added, entries.size())) {
                restore(entry);
            }
        }
    }

    private void restore(Runnable entry) {
        Lanes lanes = laneSwitch.lanes();
        if (lanes == null) {
            queue.restore(entry);
        } else {
            boolean unused = lanes.admission.offer(entry, Integer.MAX_VALUE);
        }
    }

    @Override
    public void clear() {
        drainTo(new ArrayList<>());
    }

    @Override
    public boolean remove(@Nullable Object element) {
        Lanes lanes = laneSwitch.lanes();
        if (lanes == null || element == null) {
            return queue.remove(element);
        }
        return lanes.entries.snapshot().stream()
                .anyMatch(entry -> element.equals(entry) && lanes.entries.withdraw(entry));
    }

    @Override
    public boolean removeIf(Predicate<? super Runnable> filter) {
        Arguments.notNull(filter, "filter");
        boolean removed = queue.removeIf(element -> laneSwitch.lanes() == null && filter.test(element));
        Lanes lanes = laneSwitch.lanes();
        return (lanes != null && lanes.entries.removeIf(filter)) || removed;
    }

    @Override
    public Iterator<Runnable> iterator() {
        Lanes lanes = laneSwitch.lanes();
        return new Traversal(
                lanes == null ? queue.iterator() : lanes.entries.wrappers().iterator());
    }

    @Override
    public Spliterator<Runnable> spliterator() {
        Lanes lanes = laneSwitch.lanes();
        return lanes == null ? queue.spliterator() : lanes.entries.snapshot().spliterator();
    }

    private final class Traversal implements Iterator<Runnable> {
        private final Iterator<Runnable> entries;
        private @Nullable Runnable latest;

        Traversal(Iterator<Runnable> entries) {
            this.entries = entries;
        }

        @Override
        public boolean hasNext() {
            return entries.hasNext();
        }

        @Override
        public Runnable next() {
            latest = entries.next();
            return LaneEntries.entryFor(latest);
        }

        @Override
        public void remove() {
            Runnable entry = latest;
            Lanes lanes = laneSwitch.lanes();
            latest = null;
            if (entry == null) {
                throw new IllegalStateException("remove must follow next");
            } else if (lanes == null) {
                entries.remove();
            } else if (entry != ReadyTasks.TICKET && !removeIfFirstAndPlain(entry)) {
                boolean unused = lanes.entries.withdraw(entry);
            }
        }

        /** Saves a search from the back, in the usual case that every entry is being removed. */
        private boolean removeIfFirstAndPlain(Runnable entry) {
            return LaneTask.in(entry) == null && queue.withdrawFirstIf(any -> true, first -> first == entry) != null;
        }
    }
}
