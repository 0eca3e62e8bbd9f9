package io.heddle.internal.queue;

import io.heddle.internal.measure.Sampler;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.sync.Waiters;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.StackRoom;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The blocking queue inside a {@code HeddleQueue}. It joins three parts: the {@link SegmentList} stores the elements,
 * {@link Consumers} is where threads wait for an element, and {@link Waiters} is where they wait for room.
 *
 * <p>No waiting thread is forgotten, because every addition is followed by {@link #wakeConsumer} or by a take, and every
 * removal by {@code producers.wakeOne()}.
 */
public final class SegmentQueue<E> extends AbstractQueue<E> implements BlockingQueue<E>, CountedQueue<E> {
    public static final int SEGMENT_LENGTH = 1 << Sampler.MOST_SHIFT;

    private final SegmentList<E> list;
    private final Consumers<E> consumers;
    private final Saturation<E> search;
    private final Waiters producers;
    private final ArrivalTimes arrivalTimes;

    /** Counts the elements that left in any way other than being taken by a pool's worker. */
    private final AtomicLong withdrawals = new AtomicLong();

    private boolean countsWithdrawals;

    /** The capacity may be 0. */
    public SegmentQueue(int capacity) {
        this(capacity, SEGMENT_LENGTH, Parker.system);
    }

    public SegmentQueue(int capacity, int segmentLength, Parker parker) {
        arrivalTimes = new ArrivalTimes(parker);
        list = new SegmentList<>(segmentLength, arrivalTimes);
        consumers = new Consumers<>(list, parker);
        producers = Waiters.oldestFirst(parker);
        search = new Saturation<>(list, parker);
        list.setCapacity(capacity);
    }

    @Override
    public int remainingCapacity() {
        return Math.max(capacity() - size(), 0);
    }

    @Override
    public int size() {
        return (int) Math.min(list.size(), Integer.MAX_VALUE);
    }

    @Override
    public boolean isEmpty() {
        return list.isEmpty();
    }

    @Override
    public boolean offer(E element) {
        return offerWithin(Arguments.notNull(element, "element"), 0);
    }

    private boolean offerWithin(E element, long leastCapacity) {
        return offerWithin(element, leastCapacity, Long.MAX_VALUE);
    }

    private boolean offerWithin(E element, long leastCapacity, long arrivalLimit) {
        StackRoom.require();
        if (!list.offer(element, leastCapacity, arrivalLimit)) {
            return false;
        }
        wakeConsumer();
        return true;
    }

    @Override
    public boolean offer(E element, long timeout, TimeUnit unit) throws InterruptedException {
        return offerOrWait(element, Arguments.notNull(unit, "unit").toNanos(timeout));
    }

    @Override
    public void put(E element) throws InterruptedException {
        offerOrWait(element, Parker.FOREVER);
    }

    private boolean offerOrWait(E element, long nanos) throws InterruptedException {
        Arguments.notNull(element, "element");
        throwIfInterrupted();
        return offer(element)
                || producers.await(() -> offerWithin(element, 1), () -> waitersCapacity() - size(), nanos);
    }

    /** A producer would wait for ever on a capacity of 0, so one that waits is let in when the queue is empty. */
    private int waitersCapacity() {
        return Math.max(capacity(), 1);
    }

    @Override
    public @Nullable E peek() {
        return list.peek();
    }

    @Override
    public @Nullable E poll() {
        StackRoom.require();
        return withdrawn(departed(list.poll()));
    }

    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return withdrawn(pollOrWait(Arguments.notNull(unit, "unit").toNanos(timeout)));
    }

    @Override
    public E take() throws InterruptedException {
        E element = null;
        while (element == null) {
            element = withdrawn(pollOrWait(Parker.FOREVER));
        }
        return element;
    }

    private @Nullable E pollOrWait(long nanos) throws InterruptedException {
        StackRoom.require();
        throwIfInterrupted();
        E element = pollUncontended();
        return element != null ? element : awaitElement(nanos);
    }

    /**
     * Workers call this and {@code pollUncontended} directly, so that what they take is not counted as a withdrawal.
     */
    @Nullable
    E awaitElement(long nanos) throws InterruptedException {
        return departed(consumers.await(search, nanos));
    }

    /** Takes the first element, unless there is none or another consumer is taking it. */
    @Nullable
    E pollUncontended() {
        return uncontended(list.tryPoll());
    }

    /** Like {@link #pollUncontended()}, but tries the bookmarked slot first. */
    @Nullable
    E pollUncontended(Bookmark bookmark) {
        return uncontended(list.tryPoll(bookmark));
    }

    private @Nullable E uncontended(@Nullable Object result) {
        return result == null || result == SegmentList.LOST_RACE ? null : departed(SegmentList.element(result));
    }

    private @Nullable E departed(@Nullable E element) {
        if (element != null) {
            producers.wakeOne();
        }
        return element;
    }

    private @Nullable E withdrawn(@Nullable E element) {
        if (element != null) {
            countWithdrawal();
        }
        return element;
    }

    /** Besides this class, a worker calls this if what it took has turned out not to be a task. */
    public void countWithdrawal() {
        if (countsWithdrawals) {
            withdrawals.incrementAndGet();
        }
    }

    private static void throwIfInterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    @Override
    public int drainTo(Collection<? super E> target) {
        return drainTo(target, Integer.MAX_VALUE);
    }

    /** If the target throws, the element that it refused is not lost: it rejoins this queue at the back. */
    @Override
    public int drainTo(Collection<? super E> target, int maxElements) {
        if (Arguments.notNull(target, "target") == this) {
            throw new IllegalArgumentException("target must not be this queue");
        }
        StackRoom.require();
        long limit = Math.min(maxElements, list.sizeAtMost());
        int drained = 0;
        while (drained < limit) {
            E element = withdrawn(list.poll());
            if (element == null) {
                break;
            }
            try {
                target.add(element);
            } catch (Throwable refusal) {
                restore(element);
                throw refusal;
            }
            producers.wakeOne();
            drained++;
        }
        return drained;
    }

    @Override
    public void clear() {
        long polls = list.sizeAtMost();
        while (polls > 0 && poll() != null) {
            polls--;
        }
    }

    @Override
    public boolean remove(@Nullable Object element) {
        return element != null && iterator().removeMatches(element::equals, true);
    }

    @Override
    public boolean removeIf(Predicate<? super E> filter) {
        return iterator().removeMatches(Arguments.notNull(filter, "filter"), false);
    }

    @Override
    public boolean removeAll(Collection<?> elements) {
        return removeIf(Arguments.notNull(elements, "elements")::contains);
    }

    @Override
    public boolean retainAll(Collection<?> elements) {
        return removeIf(Predicate.not(Arguments.notNull(elements, "elements")::contains));
    }

    @Override
    public Traversal<E> iterator() {
        return new Traversal<>(lists()) {
            @Override
            protected void removed() {
                afterRemoval(true);
            }
        };
    }

    @Override
    public Spliterator<E> spliterator() {
        return new Walk();
    }

    // What follows is what a pool needs beyond BlockingQueue.

    /** Counting costs every {@code poll} an atomic write, so it is optional. */
    @Override
    public void countWithdrawals() {
        countsWithdrawals = true;
    }

    /** A worker calls this if it has got a task that never was in this queue, so that it counts as one that was. */
    public void countArrivalElsewhere() {
        withdrawals.decrementAndGet();
    }

    /** Adds an element whatever the capacity. */
    public void restore(E element) {
        offerWithin(element, Long.MAX_VALUE);
    }

    @Override
    public int capacity() {
        return list.capacity();
    }

    public void setCapacity(int newCapacity) {
        list.setCapacity(newCapacity);
        producers.wakeOne();
    }

    @Override
    public boolean offerBefore(E element, long arrivalLimit) {
        return offerWithin(element, Long.MAX_VALUE, arrivalLimit);
    }

    /** Adds an element whatever the capacity. The caller must then call {@link #wakeConsumer}, or take an element. */
    public void addQuietly(E element) {
        list.offer(element, Long.MAX_VALUE, Long.MAX_VALUE);
    }

    /** Like {@link #addQuietly}, for a caller that times the element's wait itself. It notes the slot, if given one. */
    public void addQuietlyUntimed(E element, @Nullable Slot slot) {
        list.append(element, slot);
    }

    /** One wake-up is enough for any number of elements, since a consumer that leaves some behind wakes the next. */
    public void wakeConsumer() {
        if (consumers.elementAdded()) {
            arrivalTimes.consumerWoken();
        }
    }

    /** Takes the element out of the slot, if it is still there. */
    public boolean withdraw(E element, Slot slot) {
        return afterRemoval(list.remove(element, slot));
    }

    /** Takes back this very element, even if the heap is full. */
    public boolean withdraw(E element) {
        return afterRemoval(list.removeNewest(element));
    }

    @Override
    public @Nullable E withdrawFirstIf(Predicate<? super E> kind, Predicate<? super E> test) {
        StackRoom.require();
        E element = new Cursor<>(list).removeNextIf(kind, test);
        return afterRemoval(element != null) ? element : null;
    }

    @Override
    public List<SegmentList<E>> lists() {
        return List.of(list);
    }

    private boolean afterRemoval(boolean removed) {
        if (removed) {
            countWithdrawal();
            producers.wakeOne();
        }
        return removed;
    }

    long sizeWithoutLocking() {
        return list.sizeWithoutLocking();
    }

    @Override
    public long arrivals() {
        return list.arrivals();
    }

    @Override
    public long withdrawals() {
        return withdrawals.get();
    }

    @Override
    public ArrivalTimes arrivalTimes() {
        return arrivalTimes;
    }

    /** See {@link Cursor#oldestWaitNanos}. */
    public long oldestWaitNanos(ToLongFunction<? super E> ownWait) {
        return new Cursor<>(list).oldestWaitNanos(ownWait);
    }

    @Override
    public long longestWaitNanos() {
        return list.longestWaitNanos();
    }

    /** Unlike an iterator it need not look ahead, so it never yields an element that left before its turn came. */
    private final class Walk extends Spliterators.AbstractSpliterator<E> {
        private final Cursor<E> cursor = new Cursor<>(list);
        private boolean ended;

        Walk() {
            super(size(), CONCURRENT | ORDERED | NONNULL);
        }

        @Override
        public boolean tryAdvance(Consumer<? super E> action) {
            Arguments.notNull(action, "action");
            E element = ended ? null : cursor.advance();
            if (element == null) {
                ended = true;
                return false;
            }
            action.accept(element);
            return true;
        }
    }
}
