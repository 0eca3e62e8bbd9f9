package io.heddle.internal.queue;

import io.heddle.internal.sync.PaddedLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The storage of a {@code HeddleQueue}: a first-in, first-out list of array segments, which never waits for an element
 * or for room.
 *
 * <p>The slots alone say what is in the list. In order of position come the taken slots, then elements mixed with
 * <em>holes</em> (slots whose element was removed), then empty slots. An offer is one compare-and-set on the first
 * empty slot (the <em>back</em>), and a poll is one on the first slot that is not taken (the <em>front</em>). No slot
 * is claimed before it is filled, so a descheduled producer leaves no gap for consumers to wait at.
 *
 * <p>Two hints say where to start looking for the back and the front. They are written with opaque stores that pair
 * with nothing, so a hint may lag or even move backward. It is trusted only after a volatile read of the slot before
 * it: if that slot is filled (or taken), so are all earlier ones, permanently.
 *
 * <p>The size is {@code back - departures}, where {@code departures = front + holes} counts the elements that have
 * left. Departures only grow, so a producer may test the capacity against a cached value, and reads the consumers' end
 * only when that says "full".
 *
 * <p>The lock is the list's monitor, since waiting for a monitor needs no memory. It covers the rare operations: making
 * a hole, moving the front over holes, and adding or dropping a segment. Those change {@code holes} along with the
 * slots or links, and {@code version} lets a reader without the lock detect that it saw half of such a change. The lock
 * is held briefly and never around user code, but one offer and one poll in each segment need it, and can block.
 */
public final class SegmentList<E> implements Flow {
    /** What {@link #tryPoll} returns when another consumer took the front first. */
    public static final Object LOST_RACE = new Object();

    private static final int SIZE_ATTEMPTS = 8;

    /** Padding is large, so the padded fields share this until they are needed. It is never written. */
    private static final PaddedLong ZERO = new PaddedLong();

    // Plain: set before the volatile writes of head and tail that publish the first segment with slots. Only a thread
    // that has read such a segment writes through them, so ZERO is never written.
    private PaddedLong backHint = ZERO;
    private PaddedLong knownDepartures = ZERO;
    private PaddedLong frontHint = ZERO;

    private final int segmentLength;
    final ArrivalTimes arrivalTimes;

    /** Odd while the holes or the front are changing under the lock. */
    private volatile int version;

    /** Consumers enter a segment only through this field. Written under the lock. */
    private volatile Segment head;

    /** The last segment. Producers enter a segment only through this field. Written under the lock. */
    private volatile Segment tail;

    /** Holes at or after the front, including those of segments that were dropped whole. Changed under the lock. */
    private final AtomicLong holes = new AtomicLong();

    /** Holes that were made without the lock. Passing one lowers {@code holes} all the same, so only the sum means anything. */
    private PaddedLong ownersHoles = ZERO;

    private volatile int capacity;

    public SegmentList(int segmentLength, ArrivalTimes arrivalTimes) {
        this.arrivalTimes = arrivalTimes;
        this.segmentLength = segmentLength;
        // It has no slots, so that a list that is never used stays small.
        Segment first = new Segment(0, 0, null);
        head = first;
        tail = first;
    }

    public int capacity() {
        return capacity;
    }

    /** It is 0 at first. An offer that is under way may still go by the old capacity: see {@link #cutOffOffers}. */
    public void setCapacity(int newCapacity) {
        capacity = newCapacity;
    }

    /** Appends the element, unless the list is full or has had so many arrivals. It counts on at least the given capacity. */
    public boolean offer(E element, long leastCapacity, long arrivalLimit) {
        while (true) {
            Segment segment = tail;
            int index = hintedBackIndex(segment);
            while (index < segment.length()) {
                long position = segment.start + index;
                if (position >= arrivalLimit || !hasRoom(position, Math.max(capacity, leastCapacity))) {
                    return false;
                }
                if (fill(segment, index, element)) {
                    return true;
                }
                index = segment.skipFilled(index + 1);
            }
            appendAfter(segment);
        }
    }

    /** Offers at one slot, before which all must be filled. It fails if that is filled too, or the list is full. */
    boolean offerAt(Segment segment, int index, E element) {
        return hasRoom(segment.start + index, capacity) && fill(segment, index, element);
    }

    private boolean fill(Segment segment, int index, E element) {
        arrivalTimes.arriving(segment, index);
        if (!segment.replace(index, null, element)) {
            return false;
        }
        // Opaque, and pairs with nothing: it is a hint.
        backHint.setOpaque(segment.start + index + 1);
        return true;
    }

    /** Appends the element whatever the capacity, and without an arrival time. */
    public void append(E element, @Nullable Slot slot) {
        while (true) {
            Segment segment = tail;
            for (int index = hintedBackIndex(segment);
                    index < segment.length();
                    index = segment.skipFilled(index + 1)) {
                if (slot != null) {
                    slot.segment = segment;
                    slot.index = index;
                }
                if (segment.replace(index, null, element)) {
                    // Opaque, and pairs with nothing, as in offer.
                    backHint.setOpaque(segment.start + index + 1);
                    return;
                }
            }
            appendAfter(segment);
        }
    }

    /** Adds a segment, unless another thread has. If there is no memory for it, the list is as it was. */
    private synchronized void appendAfter(Segment last) {
        if (tail != last) {
            return;
        }
        Segment next = new Segment(last.end(), segmentLength, last);
        if (last.length() > 0) {
            last.next = next;
        } else {
            backHint = new PaddedLong();
            knownDepartures = new PaddedLong();
            frontHint = new PaddedLong();
            head = next;
            unlink(last, next);
        }
        // Last, so that no element arrives where consumers cannot yet find it.
        tail = next;
    }

    private boolean hasRoom(long position, long capacity) {
        // Opaque, and pairs with nothing: departures only grow, so a stale value can only understate the room.
        if (position - knownDepartures.getOpaque() < capacity) {
            return true;
        }
        long departures = departures();
        knownDepartures.setOpaque(departures);
        return position - departures < capacity;
    }

    /** Takes the first element. Returns null if there is none, or {@link #LOST_RACE}. */
    @Nullable
    public Object tryPoll() {
        return tryPoll(true, null, null);
    }

    /** Like {@link #tryPoll()}, but returns null too if the first element does not pass the test. */
    @Nullable
    public Object tryPollIf(Predicate<? super E> test) {
        return tryPoll(true, null, test);
    }

    /** Like {@link #tryPoll()}, but tries the bookmarked slot first, and moves the bookmark on. */
    @Nullable
    public Object tryPoll(Bookmark bookmark) {
        Segment segment = bookmark.segment;
        int index = bookmark.index;
        Object content = index < segment.length() ? segment.get(index) : null;
        if (content == null || !Segment.isElement(content)) {
            return tryPoll(true, bookmark, null);
        }
        if (!take(segment, index, content, true)) {
            return LOST_RACE;
        }
        bookmark.index = index + 1;
        return content;
    }

    private boolean take(Segment segment, int index, Object element, boolean recordsWait) {
        if (!segment.replace(index, element, Segment.TAKEN)) {
            return false;
        }
        frontHint.setOpaque(segment.start + index + 1);
        if (recordsWait) {
            arrivalTimes.departed(segment, index);
        }
        return true;
    }

    private @Nullable Object tryPoll(
            boolean recordsWait, @Nullable Bookmark bookmark, @Nullable Predicate<? super E> test) {
        while (true) {
            Segment segment = head;
            int index = frontIndex(segment);
            Object content = contentAtFront(segment, index);
            if (content == null) {
                return null;
            }
            if (content == Segment.HOLE) {
                moveFront();
            } else if (test != null && content != Segment.TAKEN && !test.test(element(content))) {
                return null;
            } else if (content != Segment.TAKEN && take(segment, index, content, recordsWait)) {
                if (bookmark != null) {
                    bookmark.segment = segment;
                    bookmark.index = index + 1;
                }
                return content;
            } else {
                return LOST_RACE;
            }
        }
    }

    /**
     * Takes the first element without recording its wait, since this is used to drain or drop tasks and not run them.
     */
    @Nullable
    public E poll() {
        Object result = tryPoll(false, null, null);
        while (result == LOST_RACE) {
            result = tryPoll(false, null, null);
        }
        return result == null ? null : element(result);
    }

    @Nullable
    public E peek() {
        while (true) {
            Segment segment = head;
            Object content = contentAtFront(segment, frontIndex(segment));
            if (content == Segment.HOLE) {
                moveFront();
            } else if (content != Segment.TAKEN) {
                return content == null ? null : element(content);
            }
        }
    }

    /** Returns when the first element arrived, or the next that has a stamp in the same segment, or else the time now. */
    public long oldestArrival() {
        Segment segment = head;
        return arrivalTimes.firstStampFrom(segment, frontIndex(segment));
    }

    /** Returns how long the first element has waited, or 0 if there is none or it has no stamp. */
    public long longestWaitNanos() {
        while (!isEmpty()) {
            Segment segment = head;
            int index = frontIndex(segment);
            if (index < segment.length() && Segment.isElement(segment.get(index))) {
                return arrivalTimes.waitedNanos(segment, index);
            }
        }
        return 0;
    }

    @Override
    public boolean isEmpty() {
        return peek() == null;
    }

    /** Tells whether anything seems to have arrived after the first element. It reads little more than {@link #isEmpty}. */
    public boolean seemsToHoldSeveral() {
        Segment segment = head;
        int index = frontIndex(segment);
        return contentAtFront(segment, index) != null && contentAtFront(segment, index + 1) != null;
    }

    /** Gives a slot's content its type back. */
    // Apart from the markers, slots hold only what offer was given.
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public static <E> E element(Object content) {
        return (E) content;
    }

    private int frontIndex(Segment segment) {
        // Opaque, and pairs with nothing: the volatile read of the slot before the hint is what confirms it.
        int index = segment.indexOf(frontHint.getOpaque());
        return segment.skipTaken(index > 0 && segment.get(index - 1) == Segment.TAKEN ? index : 0);
    }

    /** Returns an index at or before the back. */
    int hintedBackIndex(Segment segment) {
        // Opaque, and pairs with nothing: the volatile read of the slot before the hint is what confirms it.
        int index = segment.indexOf(backHint.getOpaque());
        return index > 0 && segment.get(index - 1) != null ? index : 0;
    }

    /** Reads a slot. The end of a segment reads as empty if nothing follows, and else as a hole to move over. */
    private static @Nullable Object contentAtFront(Segment segment, int index) {
        if (index < segment.length()) {
            return segment.get(index);
        }
        return segment.next == null ? null : Segment.HOLE;
    }

    /** Moves the front over the holes that it has reached, and on to the next segment if this one is used up. */
    private synchronized void moveFront() {
        changeVersion();
        try {
            Segment segment = head;
            int index = frontIndex(segment);
            int end = segment.passHoles(index);
            holes.addAndGet(index - end);
            Segment next = segment.next;
            if (end == segment.length() && next != null) {
                holes.addAndGet(segment.end() - next.start);
                head = next;
                unlink(segment, next);
            }
        } finally {
            changeVersion();
        }
    }

    /** Removes the element in a slot, and tells whether it was still there. */
    synchronized boolean remove(Segment segment, int index) {
        changeVersion();
        try {
            Object content = segment.get(index);
            if (!Segment.isElement(content) || !segment.replace(index, content, Segment.HOLE)) {
                return false;
            }
            countHoleIn(segment);
            return true;
        } finally {
            changeVersion();
        }
    }

    /** Takes the element out of the slot, and tells whether it was still there. */
    public boolean remove(E element, Slot slot) {
        Segment segment = slot.segment;
        return segment != null && slot.holds(element) && remove(segment, slot.index);
    }

    /**
     * Makes every offer that is under way read the capacity again. An offer picks its slot and then reads the capacity,
     * so it is enough to make a hole of the first empty slot. Tells whether there was one; it counts as an arrival.
     */
    public synchronized boolean cutOffOffers() {
        changeVersion();
        try {
            Segment segment = tail;
            for (int index = hintedBackIndex(segment); index < segment.length(); index++) {
                if (segment.replace(index, null, Segment.HOLE)) {
                    countHoleIn(segment);
                    return true;
                }
            }
            return false;
        } finally {
            changeVersion();
        }
    }

    private void countHoleIn(Segment segment) {
        holes.incrementAndGet();
        segment.removals++;
        // A segment is never dropped while it is the last, so the previous one may be all holes and still linked.
        dropIfAllHoles(segment.previous);
        dropIfAllHoles(segment);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the lock's holder writes it.
    private void changeVersion() {
        version++;
    }

    /** Removes the newest occurrence of this very object. It needs no memory, and is quick for a recent arrival. */
    public boolean removeNewest(Object element) {
        Segment segment = tail;
        long below = segment.end();
        while (true) {
            for (int index = segment.indexOf(below) - 1; index >= 0; index--) {
                Object content = segment.get(index);
                if (content == Segment.TAKEN) {
                    return false;
                }
                if (content == element && remove(segment, index)) {
                    return true;
                }
            }
            below = Math.min(below, segment.start);
            if (below <= head.start) {
                return false;
            }
            Segment previous = segment.previous;
            // A segment that was dropped meanwhile has no link back, so the search finds its way again from the end.
            segment = previous != null ? previous : tail;
        }
    }

    /** Drops a segment in which the caller has seen only holes. */
    synchronized void dropHoles(Segment segment) {
        changeVersion();
        try {
            segment.removals = segment.length();
            dropIfAllHoles(segment);
        } finally {
            changeVersion();
        }
    }

    /** Makes a hole without the lock. Only the list's one {@link ListOwner} may call this. */
    boolean takeOutOfTurn(Segment segment, int index, Object element) {
        if (!segment.replace(index, element, Segment.HOLE)) {
            return false;
        }
        // Opaque, and pairs with nothing: an old value only understates the departures.
        ownersHoles.setOpaque(ownersHoles.getOpaque() + 1);
        arrivalTimes.departed(segment, index);
        return true;
    }

    /** Call this before {@link #takeOutOfTurn}, and before any other thread has the list. */
    public void expectOwner() {
        ownersHoles = new PaddedLong();
    }

    /** Returns how many elements the owner has taken out of turn. */
    public long takenOutOfTurn() {
        // Opaque, and pairs with nothing, as in takeOutOfTurn.
        return ownersHoles.getOpaque();
    }

    private void dropIfAllHoles(@Nullable Segment segment) {
        if (segment == null || segment.removals < segment.length()) {
            return;
        }
        Segment previous = segment.previous;
        Segment next = segment.next;
        if (previous != null && next != null) {
            previous.next = next;
            unlink(segment, next);
        }
    }

    private void unlink(Segment segment, Segment next) {

        next.previous = segment.previous;
        segment.previous = null;
        segment.next = segment;
    }

    /** Returns how many elements have ever been polled or removed. */
    public long departures() {
        int before = version;
        long departures = front() + holes();
        if ((before & 1) == 0 && version == before) {
            return departures;
        }
        synchronized (this) {
            return front() + holes();
        }
    }

    private long holes() {
        return holes.get() + takenOutOfTurn();
    }

    private long front() {
        Segment segment = head;
        return segment.start + frontIndex(segment);
    }

    /** Returns how many elements have ever been added. */
    public long arrivals() {
        while (true) {
            Segment segment = tail;
            int index = segment.skipFilled(hintedBackIndex(segment));
            if (index < segment.length() || segment == tail) {
                return segment.start + index;
            }
        }
    }

    /** It touches no slot. */
    @Override
    public long approximateFront() {
        // Opaque, and pairs with nothing: the value steers waiting, and is never taken as a fact.
        return frontHint.getOpaque();
    }

    /** Returns the size: exact unless both ends keep moving, and then never above a size that the list has had. */
    @Override
    public long size() {
        long size = 0;
        long departures = departures();
        for (int attempt = 0; attempt < SIZE_ATTEMPTS; attempt++) {
            long before = departures;
            long arrivals = arrivals();
            departures = departures();
            size = arrivals - departures;
            if (departures == before) {
                break;
            }
        }
        return Math.max(size, 0);
    }

    /** Like {@link #size}, but never takes the lock, and so may be off by the holes that are being passed just then. */
    public long sizeWithoutLocking() {
        long arrivals = arrivals();
        return Math.max(arrivals - front() - holes(), 0);
    }

    /** Returns a number that is not below the size of the list at any time during the call. */
    public long sizeAtMost() {
        long departures = departures();
        return arrivals() - departures;
    }

    Segment head() {
        return head;
    }

    Segment tail() {
        return tail;
    }
}
