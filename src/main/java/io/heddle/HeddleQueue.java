package io.heddle;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A fast first-in, first-out {@link BlockingQueue} whose capacity can change. It can stand wherever a {@link
 * java.util.concurrent.LinkedBlockingQueue} does, in the JDK's pools too.
 *
 * <p>Elements sit in small arrays that come and go with the backlog, so a large capacity costs nothing until it is
 * used. The queue keeps no reference to an element that has left. Of the threads that wait for an element, the one that
 * came last is served first, which lets a pool's spare threads time out.
 *
 * <p>Iterators are weakly consistent. Bulk operations are not atomic. What a thread did before it added an element
 * happens before what another does after it has seen or removed that element.
 *
 * @param <E> the type of the elements, which cannot be null
 */
public final class HeddleQueue<E> extends AbstractQueue<E> implements BlockingQueue<E>, Serializable {
    // This class joins three parts: SegmentList stores, and Consumers and Waiters block. It has one rule to keep:
    // every arrival is followed by consumers.elementAdded(), and every departure by producers.wakeOne().

    private static final long serialVersionUID = 1;
    static final int SEGMENT_LENGTH = 1 << Sampler.MOST_SHIFT;

    /**
     * The most elements that the queue accepts.
     *
     * @serial
     */
    private volatile int capacity;

    // Set once. They are not final only because an element may refer to the queue while it is being deserialized.
    private transient SegmentList<E> list;
    private transient Consumers<E> consumers;
    private transient Waiters producers;
    private transient ArrivalTimes arrivalTimes;

    /** Departures other than to a pool's workers. Null unless a pool has asked for the count. */
    private transient @Nullable AtomicLong withdrawals;

    /** Creates a queue with a capacity of {@link Integer#MAX_VALUE}. */
    public HeddleQueue() {
        this(Integer.MAX_VALUE);
    }

    /**
     * Creates a bounded queue.
     *
     * @param capacity the most elements that the queue accepts
     * @throws IllegalArgumentException if {@code capacity} is less than 1
     */
    public HeddleQueue(int capacity) {
        this(capacity, SEGMENT_LENGTH);
    }

    /**
     * Creates a queue with a capacity of {@link Integer#MAX_VALUE} that holds the given elements.
     *
     * @param elements the first elements, in the order of their iterator
     * @throws NullPointerException if the collection or one of its elements is null
     */
    public HeddleQueue(Collection<? extends E> elements) {
        this();
        addAll(Arguments.noNulls(elements, "elements"));
    }

    HeddleQueue(int capacity, int segmentLength) {
        this(capacity, segmentLength, Parker.system);
    }

    HeddleQueue(int capacity, int segmentLength, Parker parker) {
        Arguments.atLeast(1, capacity, "capacity");
        assemble(segmentLength, parker);
        this.capacity = capacity;
    }

    private void assemble(int segmentLength, Parker parker) {
        arrivalTimes = new ArrivalTimes(parker);
        list = new SegmentList<>(segmentLength, arrivalTimes);
        consumers = new Consumers<>(list, parker);
        producers = Waiters.oldestFirst(parker);
    }

    /**
     * Changes the capacity. Raising it lets blocked producers in. Lowering it below the size drops nothing: the queue
     * refuses new elements until it has drained to less than the new capacity.
     *
     * @param capacity the most elements that the queue accepts from now on
     * @throws IllegalArgumentException if {@code capacity} is less than 1
     */
    public void setCapacity(int capacity) {
        Arguments.atLeast(1, capacity, "capacity");
        setCapacityOrZero(capacity);
    }

    @Override
    public int remainingCapacity() {
        return Math.max(capacity - size(), 0);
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
        return offerWithin(Arguments.notNull(element, "element"), capacity);
    }

    private boolean offerWithin(E element, long limit) {
        return offerWithin(element, limit, Long.MAX_VALUE);
    }

    private boolean offerWithin(E element, long limit, long arrivalLimit) {
        StackRoom.require();
        if (!list.offer(element, limit, arrivalLimit)) {
            return false;
        }
        if (consumers.elementAdded()) {
            arrivalTimes.consumerWoken();
        }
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
                || producers.await(
                        () -> offerWithin(element, waitersCapacity()), () -> waitersCapacity() - size(), nanos);
    }

    /** In a pool's queue of capacity 0, a producer that is willing to wait gets in when the queue is empty. */
    private int waitersCapacity() {
        return Math.max(capacity, 1);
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

    /** Workers call this and {@code pollUncontended} directly, since what they take is not withdrawn. */
    @Nullable
    E awaitElement(long nanos) throws InterruptedException {
        return departed(consumers.await(nanos));
    }

    /** Takes the first element, unless there is none or another consumer is taking it. */
    @Nullable
    E pollUncontended() {
        return uncontended(list.tryPoll());
    }

    /** Likewise, for a consumer that keeps a bookmark. */
    @Nullable
    E pollUncontended(SegmentList.Bookmark bookmark) {
        return uncontended(list.tryPoll(bookmark));
    }

    private @Nullable E uncontended(@Nullable Object result) {
        return result == null || result == SegmentList.LOST_RACE ? null : departed(list.element(result));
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

    private void countWithdrawal() {
        if (withdrawals != null) {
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

    /**
     * {@inheritDoc}
     *
     * <p>If the target throws, the element that it refused is not lost: it rejoins this queue at the back.
     */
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
                offerWithin(element, Long.MAX_VALUE);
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
        return element != null && removeMatches(element::equals, true);
    }

    @Override
    public boolean removeIf(Predicate<? super E> filter) {
        return removeMatches(Arguments.notNull(filter, "filter"), false);
    }

    @Override
    public boolean removeAll(Collection<?> elements) {
        return removeIf(Arguments.notNull(elements, "elements")::contains);
    }

    @Override
    public boolean retainAll(Collection<?> elements) {
        return removeIf(Predicate.not(Arguments.notNull(elements, "elements")::contains));
    }

    /** Unlike a loop over an iterator, this answers true only if it was this call that removed an element. */
    private boolean removeMatches(Predicate<? super E> filter, boolean firstOnly) {
        boolean removed = false;
        Traversal traversal = new Traversal();
        while (traversal.hasNext() && !(removed && firstOnly)) {
            removed |= filter.test(traversal.next()) && traversal.tryRemove();
        }
        return removed;
    }

    @Override
    public Iterator<E> iterator() {
        return new Traversal();
    }

    @Override
    public Spliterator<E> spliterator() {
        return new Walk();
    }

    // What follows, down to serialization, is what a pool needs to know beyond BlockingQueue.

    /** Creates the queue of a grow-first pool, whose capacity may be 0. */
    static <E> HeddleQueue<E> forPool(int capacity) {
        HeddleQueue<E> queue = new HeddleQueue<>();
        queue.withdrawals = new AtomicLong();
        queue.setCapacityOrZero(capacity);
        return queue;
    }

    int capacity() {
        return capacity;
    }

    void setCapacityOrZero(int newCapacity) {
        capacity = newCapacity;
        producers.wakeOne();
    }

    /** Adds an element whatever the capacity, unless the queue has had this many arrivals. */
    boolean offerBefore(E element, long arrivalLimit) {
        return offerWithin(element, Long.MAX_VALUE, arrivalLimit);
    }

    /** Takes back this very element, even if the heap is full. */
    boolean withdraw(E element) {
        return afterRemoval(list.removeNewest(element));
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

    long arrivals() {
        return list.arrivals();
    }

    long withdrawals() {
        return withdrawals == null ? 0 : withdrawals.get();
    }

    ArrivalTimes arrivalTimes() {
        return arrivalTimes;
    }

    long longestWaitNanos() {
        return list.longestWaitNanos();
    }

    /**
     * Writes the queue.
     *
     * @param output the stream to write to
     * @throws IOException if the stream fails
     * @serialData the capacity, then the elements from first to last, then null
     */
    private void writeObject(ObjectOutputStream output) throws IOException {
        output.defaultWriteObject();
        for (E element : this) {
            output.writeObject(element);
        }
        output.writeObject(null);
    }

    /**
     * Reads the queue, which may hold more than its capacity if that was lowered.
     *
     * @param input the stream to read from
     * @throws IOException if the stream fails or its capacity is invalid
     * @throws ClassNotFoundException if the class of an element is missing
     */
    private void readObject(ObjectInputStream input) throws IOException, ClassNotFoundException {
        input.defaultReadObject();
        if (capacity < 0) {
            throw new InvalidObjectException("capacity must not be negative, but is " + capacity);
        }
        assemble(SEGMENT_LENGTH, Parker.system);
        for (Object element = input.readObject(); element != null; element = input.readObject()) {
            offerWithin(list.element(element), Long.MAX_VALUE);
        }
    }

    /** Stays one element ahead, so that a promise by {@code hasNext} is kept whatever other threads do. */
    private final class Traversal implements Iterator<E> {
        private final SegmentList<E>.Cursor cursor = list.cursor();
        private @Nullable E upcoming = cursor.advance();
        private @Nullable Segment lastSegment;
        private int lastIndex;

        @Override
        public boolean hasNext() {
            return upcoming != null;
        }

        @Override
        public E next() {
            E element = upcoming;
            if (element == null) {
                throw new NoSuchElementException();
            }
            lastSegment = cursor.segment();
            lastIndex = cursor.index();
            upcoming = cursor.advance();
            return element;
        }

        @Override
        public void remove() {
            tryRemove();
        }

        boolean tryRemove() {
            Segment segment = lastSegment;
            if (segment == null) {
                throw new IllegalStateException("remove must follow next");
            }
            StackRoom.require();
            lastSegment = null;
            return afterRemoval(list.remove(segment, lastIndex));
        }
    }

    /** Unlike an iterator it need not look ahead, so it never yields an element that left before its turn came. */
    private final class Walk extends Spliterators.AbstractSpliterator<E> {
        private final SegmentList<E>.Cursor cursor = list.cursor();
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
