package io.heddle;

import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.Arguments;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.io.Serializable;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A fast first-in, first-out {@link BlockingQueue} whose capacity can change. It can stand wherever a {@link
 * java.util.concurrent.LinkedBlockingQueue} does, in the JDK's pools too.
 *
 * <p>Elements sit in small arrays that come and go with the backlog, so a large capacity costs nothing until it is
 * used. The queue keeps no reference to an element that has left. Of the threads that wait for an element, the one that
 * came last is served first, which lets a pool's spare threads time out. While every processor is busy and other
 * threads are taking elements, one that has been woken may take 3 ms longer to join them.
 *
 * <p>Iterators are weakly consistent. Bulk operations are not atomic. What a thread did before it added an element
 * happens before what another does after it has seen or removed that element.
 *
 * @param <E> the type of the elements, which cannot be null
 */
public final class HeddleQueue<E> extends AbstractQueue<E> implements BlockingQueue<E>, Serializable {
    private static final long serialVersionUID = 1;

    /**
     * The fields of the serialized form.
     *
     * @serialField capacity int the most elements that the queue accepts
     */
    @SuppressWarnings("UnusedVariable") // Serialization reads it.
    private static final ObjectStreamField[] serialPersistentFields = {new ObjectStreamField("capacity", int.class)};

    /** Set once. It is not final only because an element may refer to the queue while it is being deserialized. */
    private transient SegmentQueue<E> segments;

    /** The segments, unless this is the queue of a builder's pool, which may keep tasks elsewhere too. Set once. */
    private transient BlockingQueue<E> contents;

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
        this(capacity, SegmentQueue.SEGMENT_LENGTH);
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
        Arguments.atLeast(1, capacity, "capacity");
        segments = new SegmentQueue<>(capacity, segmentLength, Parker.system);
        contents = segments;
    }

    HeddleQueue(SegmentQueue<E> segments, BlockingQueue<E> contents) {
        this.segments = segments;
        this.contents = contents;
    }

    SegmentQueue<E> segments() {
        return segments;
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
        segments.setCapacity(capacity);
    }

    @Override
    public int remainingCapacity() {
        return contents.remainingCapacity();
    }

    @Override
    public int size() {
        return contents.size();
    }

    @Override
    public boolean isEmpty() {
        return contents.isEmpty();
    }

    @Override
    public boolean offer(E element) {
        return contents.offer(element);
    }

    @Override
    public boolean offer(E element, long timeout, TimeUnit unit) throws InterruptedException {
        return contents.offer(element, timeout, unit);
    }

    @Override
    public void put(E element) throws InterruptedException {
        contents.put(element);
    }

    @Override
    public @Nullable E peek() {
        return contents.peek();
    }

    @Override
    public @Nullable E poll() {
        return contents.poll();
    }

    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return contents.poll(timeout, unit);
    }

    @Override
    public E take() throws InterruptedException {
        return contents.take();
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
        return contents.drainTo(target == this ? contents : target, maxElements);
    }

    @Override
    public void clear() {
        contents.clear();
    }

    @Override
    public boolean remove(@Nullable Object element) {
        return contents.remove(element);
    }

    @Override
    public boolean removeIf(Predicate<? super E> filter) {
        return contents.removeIf(filter);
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
    public Iterator<E> iterator() {
        return contents.iterator();
    }

    @Override
    public Spliterator<E> spliterator() {
        return contents.spliterator();
    }

    /**
     * Writes the queue.
     *
     * @param output the stream to write to
     * @throws IOException if the stream fails
     * @serialData the capacity, then the elements from first to last, then null
     */
    private void writeObject(ObjectOutputStream output) throws IOException {
        output.putFields().put("capacity", segments.capacity());
        output.writeFields();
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
    @SuppressWarnings("unchecked") // The stream holds what writeObject wrote.
    private void readObject(ObjectInputStream input) throws IOException, ClassNotFoundException {
        int capacity = input.readFields().get("capacity", 0);
        if (capacity < 0) {
            throw new InvalidObjectException("capacity must not be negative, but is " + capacity);
        }
        segments = new SegmentQueue<>(capacity);
        contents = segments;
        for (Object element = input.readObject(); element != null; element = input.readObject()) {
            segments.restore((E) element);
        }
    }
}
