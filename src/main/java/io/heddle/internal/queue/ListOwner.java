package io.heddle.internal.queue;

import org.jspecify.annotations.Nullable;

/**
 * A {@link SegmentList} as the one thread uses it that adds nearly all of its elements, and takes most. This is its
 * bookmark at the front. It also remembers where the back is, and may also take from the back. Others may use the list meanwhile, so each step is still one
 * compare-and-set on a slot.
 */
public abstract class ListOwner<E> extends Bookmark {
    private final SegmentList<E> list;

    // The slot after the one that it filled last. All before it are filled.
    private Segment backSegment;
    private int backIndex;

    protected ListOwner(SegmentList<E> list) {
        this.list = list;
        backSegment = list.tail();
        backIndex = list.hintedBackIndex(backSegment);
    }

    /** Appends the element unless the list is full. */
    public final boolean offer(E element) {
        if (backIndex < backSegment.length() && list.offerAt(backSegment, backIndex, element)) {
            backIndex++;
            return true;
        }
        boolean isAdded = list.offer(element, 0, Long.MAX_VALUE);
        findBack();
        return isAdded;
    }

    /** Call this after adding an element in any other way. */
    public final void findBack() {
        Segment before = backSegment;
        backSegment = list.tail();
        backIndex = list.hintedBackIndex(backSegment);
        dropIfOnlyHoles(before);
    }

    /** Each element that it takes from the back leaves a hole, which the front may not reach for a long time. */
    private void dropIfOnlyHoles(Segment segment) {
        if (segment == backSegment) {
            return;
        }
        for (int index = 0; index < segment.length(); index++) {
            if (segment.get(index) != Segment.HOLE) {
                return;
            }
        }
        list.dropHoles(segment);
    }

    /** Returns the position after the element that it added last. */
    public final long back() {
        return backSegment.start + backIndex;
    }

    public final @Nullable E pollOldest() {
        Object result = list.tryPoll(this);
        while (result == SegmentList.LOST_RACE) {
            result = list.tryPoll(this);
        }
        return result == null ? null : SegmentList.element(result);
    }

    /** Takes the newest element, unless there is none or another thread is taking it. */
    public final @Nullable E pollNewest() {
        Segment segment = backSegment;
        int end = backIndex;
        while (segment != null) {
            for (int index = end - 1; index >= 0; index--) {
                Object content = segment.get(index);
                if (content == Segment.TAKEN) {
                    return null;
                }
                if (content != null && content != Segment.HOLE) {
                    boolean isTaken = list.takeOutOfTurn(segment, index, content);
                    dropIfOnlyHoles(segment);
                    return isTaken ? SegmentList.element(content) : null;
                }
            }
            Segment previous = segment.previous;
            dropIfOnlyHoles(segment);
            segment = previous;
            end = previous == null ? 0 : previous.length();
        }
        return null;
    }
}
