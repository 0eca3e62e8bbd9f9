package io.heddle.internal.queue;

import io.heddle.internal.measure.Sampler;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Walks the elements of a {@link SegmentList} in order. It sees each once at most, and sees all that stay in the list as it goes. */
public final class Cursor<E> {
    private final SegmentList<E> list;
    private Segment segment;
    private long nextPosition;

    public Cursor(SegmentList<E> list) {
        this(list, 0);
    }

    public Cursor(SegmentList<E> list, long firstPosition) {
        this.list = list;
        segment = list.head();
        nextPosition = firstPosition;
    }

    /** Goes back to the front. */
    public void restart() {
        segment = list.head();
        nextPosition = 0;
    }

    /** Moves to the next element and returns it, or returns null at the back. */
    public @Nullable E advance() {
        while (true) {
            for (int index = segment.indexOf(nextPosition); index < segment.length(); index++) {
                Object content = segment.get(index);
                if (content == null) {
                    return null;
                }
                nextPosition = segment.start + index + 1;
                if (Segment.isElement(content)) {
                    return SegmentList.element(content);
                }
            }
            Segment next = segment.next;
            if (next == null) {
                return null;
            }
            segment = next == segment ? list.head() : next;
        }
    }

    /** Adds all further elements to the target. */
    public void copyTo(List<? super E> target) {
        for (E element = advance(); element != null; element = advance()) {
            target.add(element);
        }
    }

    /** Moves to the next element of some kind. */
    public @Nullable E advanceTo(Predicate<? super E> kind) {
        E element = advance();
        while (element != null && !kind.test(element)) {
            element = advance();
        }
        return element;
    }

    /** Looks for the next element of some kind, and takes it out if it passes the test. Otherwise it returns null. */
    public @Nullable E removeNextIf(Predicate<? super E> kind, Predicate<? super E> test) {
        for (E element = advanceTo(kind); element != null && test.test(element); element = advanceTo(kind)) {
            if (list.remove(segment, index())) {
                return element;
            }
        }
        return null;
    }

    /**
     * Returns how long the next element has waited, or -1 if there is none. Only a sample have stamps, but it has waited at
     * least as long as any behind it. {@code ownWait} gives the wait of an element that is timed by itself, or -1.
     */
    public long oldestWaitNanos(ToLongFunction<? super E> ownWait) {
        E element = advance();
        if (element == null) {
            return -1;
        }
        Segment firstSegment = segment;
        int firstIndex = index();
        long longest = -1;
        for (int seen = 0; element != null && seen < Sampler.LONGEST_GAP; seen++) {
            long stamped =
                    segment.stampAt(index()) == 0 ? -1 : Math.max(list.arrivalTimes.waitedNanos(segment, index()), 0);
            longest = Math.max(longest, Math.max(stamped, ownWait.applyAsLong(element)));
            element = stamped < 0 ? advance() : null;
        }
        if (longest < 0) {
            list.arrivalTimes.stampLate(firstSegment, firstIndex);
        }
        return Math.max(longest, 0);
    }

    /** Returns the position from which another cursor can go on. */
    public long position() {
        return nextPosition;
    }

    Segment segment() {
        return segment;
    }

    int index() {
        return segment.indexOf(nextPosition - 1);
    }
}
