package io.heddle.internal.queue;

import io.heddle.internal.measure.Sampler;
import io.heddle.internal.sync.PaddedLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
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
public final class SegmentList<E> {
    /** What {@link #tryPoll} returns when another consumer took the front first. */
    static final Object LOST_RACE = new Object();

    private static final int SIZE_ATTEMPTS = 8;

    /** Padding is large, so the three fields below share this until the first element arrives. It is never written. */
    private static final PaddedLong ZERO = new PaddedLong();

    // Plain: set before the volatile writes of head and tail that publish the first segment with slots. Only a thread
    // that has read such a segment writes through them, so ZERO is never written.
    private PaddedLong backHint = ZERO;
    private PaddedLong knownDepartures = ZERO;
    private PaddedLong frontHint = ZERO;

    private final int segmentLength;
    private final ArrivalTimes arrivalTimes;

    /** Odd while the holes or the front are changing under the lock. */
    private volatile int version;

    /** Consumers enter a segment only through this field. Written under the lock. */
    private volatile Segment head;

    /** The last segment. Producers enter a segment only through this field. Written under the lock. */
    private volatile Segment tail;

    /** Holes at or after the front, including those of segments that were dropped whole. Changed under the lock. */
    private final AtomicLong holes = new AtomicLong();

    SegmentList(int segmentLength, ArrivalTimes arrivalTimes) {
        this.arrivalTimes = arrivalTimes;
        this.segmentLength = segmentLength;
        // It has no slots, so that a list that is never used stays small.
        Segment first = new Segment(0, 0, null);
        head = first;
        tail = first;
    }

    /** Appends the element, unless the list holds {@code capacity} or more or has had {@code arrivalLimit} arrivals. */
    boolean offer(E element, long capacity, long arrivalLimit) {
        while (true) {
            Segment segment = tail;
            int index = hintedBackIndex(segment);
            while (index < segment.length()) {
                long position = segment.start + index;
                if (position >= arrivalLimit || !hasRoom(position, capacity)) {
                    return false;
                }
                arrivalTimes.arriving(segment, index);
                if (segment.replace(index, null, element)) {
                    backHint.setOpaque(position + 1);
                    return true;
                }
                index = segment.skipFilled(index + 1);
            }
            appendAfter(segment);
        }
    }

    /** Appends the element whatever the capacity, and without an arrival time. */
    void append(E element, @Nullable Slot slot) {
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
    Object tryPoll() {
        return tryPoll(true, null);
    }

    /** Like {@link #tryPoll()}, but tries the bookmarked slot first, and moves the bookmark on. */
    @Nullable
    Object tryPoll(Bookmark bookmark) {
        Segment segment = bookmark.segment;
        int index = bookmark.index;
        Object content = index < segment.length() ? segment.get(index) : null;
        if (content == null || !Segment.isElement(content)) {
            return tryPoll(true, bookmark);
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

    private @Nullable Object tryPoll(boolean recordsWait, @Nullable Bookmark bookmark) {
        while (true) {
            Segment segment = head;
            int index = frontIndex(segment);
            Object content = contentAtFront(segment, index);
            if (content == null) {
                return null;
            }
            if (content == Segment.HOLE) {
                moveFront();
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
    E poll() {
        Object result = tryPoll(false, null);
        while (result == LOST_RACE) {
            result = tryPoll(false, null);
        }
        return result == null ? null : element(result);
    }

    @Nullable
    E peek() {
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

    /** Returns how long the first element has waited, or 0 if there is none or it has no stamp. */
    long longestWaitNanos() {
        while (!isEmpty()) {
            Segment segment = head;
            int index = frontIndex(segment);
            if (index < segment.length() && Segment.isElement(segment.get(index))) {
                return arrivalTimes.waitedNanos(segment, index);
            }
        }
        return 0;
    }

    /**
     * Like {@link #longestWaitNanos}, where only a sample have stamps: the first element has waited at least as long as any
     * behind it. {@code ownWait} gives the wait of an element that is timed by itself, or -1. So does this if there is no element.
     */
    long oldestWaitNanos(ToLongFunction<? super E> ownWait) {
        Cursor cursor = cursor();
        E element = cursor.advance();
        if (element == null) {
            return -1;
        }
        Segment firstSegment = cursor.segment();
        int firstIndex = cursor.index();
        long longest = -1;
        for (int seen = 0; element != null && seen < 2 << Sampler.MOST_SHIFT; seen++) {
            long stamped = cursor.segment().stampAt(cursor.index()) == 0
                    ? -1
                    : Math.max(arrivalTimes.waitedNanos(cursor.segment(), cursor.index()), 0);
            longest = Math.max(longest, Math.max(stamped, ownWait.applyAsLong(element)));
            element = stamped < 0 ? cursor.advance() : null;
        }
        if (longest < 0) {
            arrivalTimes.stampLate(firstSegment, firstIndex);
        }
        return Math.max(longest, 0);
    }

    boolean isEmpty() {
        return peek() == null;
    }

    /** Gives a slot's content its type back. */
    @SuppressWarnings("unchecked") // Apart from the markers, slots hold only what offer was given.
    E element(Object content) {
        return (E) content;
    }

    private int frontIndex(Segment segment) {
        // Opaque, and pairs with nothing: the volatile read of the slot before the hint is what confirms it.
        int index = segment.indexOf(frontHint.getOpaque());
        return segment.skipTaken(index > 0 && segment.get(index - 1) == Segment.TAKEN ? index : 0);
    }

    /** Returns an index at or before the back. */
    private int hintedBackIndex(Segment segment) {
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
            while (index < segment.length() && segment.replace(index, Segment.HOLE, Segment.TAKEN)) {
                holes.decrementAndGet();
                index++;
            }
            Segment next = segment.next;
            if (index == segment.length() && next != null) {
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
            holes.incrementAndGet();
            segment.removals++;
            // A segment is never dropped while it is the last, so the previous one may be all holes and still linked.
            dropIfAllHoles(segment.previous);
            dropIfAllHoles(segment);
            return true;
        } finally {
            changeVersion();
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the lock's holder writes it.
    private void changeVersion() {
        version++;
    }

    /** Removes the newest occurrence of this very object. It needs no memory, and is quick for a recent arrival. */
    boolean removeNewest(Object element) {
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
    long departures() {
        int before = version;
        long departures = front() + holes.get();
        if ((before & 1) == 0 && version == before) {
            return departures;
        }
        synchronized (this) {
            return front() + holes.get();
        }
    }

    private long front() {
        Segment segment = head;
        return segment.start + frontIndex(segment);
    }

    /** Returns how many elements have ever been added. */
    long arrivals() {
        while (true) {
            Segment segment = tail;
            int index = segment.skipFilled(hintedBackIndex(segment));
            if (index < segment.length() || segment == tail) {
                return segment.start + index;
            }
        }
    }

    /** Returns a recent front position without touching a slot, for telling how fast the list is draining. */
    long approximateFront() {
        // Opaque, and pairs with nothing: the value steers waiting, and is never taken as a fact.
        return frontHint.getOpaque();
    }

    /** Returns the size: exact unless both ends keep moving, and then never above a size that the list has had. */
    long size() {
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
    long sizeWithoutLocking() {
        long arrivals = arrivals();
        return Math.max(arrivals - front() - holes.get(), 0);
    }

    /** Returns a number that is not below the size of the list at any time during the call. */
    long sizeAtMost() {
        long departures = departures();
        return arrivals() - departures;
    }

    /**
     * The slot after the one that a consumer took last. All before it are taken, so if it holds an element, that is the
     * front, and a consumer that has the list to itself need not look for it. For use by one thread.
     */
    static final class Bookmark {
        private Segment segment = new Segment(0, 0, null);
        private int index;
    }

    Cursor cursor() {
        return new Cursor();
    }

    /** Walks the elements in order. It sees each once at most, and sees all that stay in the list as it goes. */
    final class Cursor {
        private Segment segment = head;
        private long nextPosition;

        /** Moves to the next element and returns it, or returns null at the back. */
        @Nullable
        E advance() {
            while (true) {
                for (int index = segment.indexOf(nextPosition); index < segment.length(); index++) {
                    Object content = segment.get(index);
                    if (content == null) {
                        return null;
                    }
                    nextPosition = segment.start + index + 1;
                    if (Segment.isElement(content)) {
                        return element(content);
                    }
                }
                Segment next = segment.next;
                if (next == null) {
                    return null;
                }
                segment = next == segment ? head : next;
            }
        }

        /** Returns the segment of the element that {@link #advance} has just returned. */
        Segment segment() {
            return segment;
        }

        /** Returns the index of the element that {@link #advance} has just returned. */
        int index() {
            return segment.indexOf(nextPosition - 1);
        }
    }
}
