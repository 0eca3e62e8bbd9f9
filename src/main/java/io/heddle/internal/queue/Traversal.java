package io.heddle.internal.queue;

import io.heddle.internal.util.StackRoom;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over one {@link SegmentList} after another. It reads one element ahead, so that {@code next} succeeds after {@code hasNext}
 * whatever other threads remove.
 */
public abstract class Traversal<E> implements Iterator<E> {
    private final Iterator<SegmentList<E>> laterLists;
    private @Nullable SegmentList<E> list;
    private @Nullable Cursor<E> cursor;
    private @Nullable E upcoming;

    // Where the element was that has been returned last.
    private @Nullable SegmentList<E> lastList;
    private @Nullable Segment lastSegment;
    private int lastIndex;

    protected Traversal(List<SegmentList<E>> lists) {
        laterLists = lists.iterator();
        readAhead();
    }

    /** Called once for each element that this has removed. */
    protected abstract void removed();

    private void readAhead() {
        upcoming = cursor == null ? null : cursor.advance();
        while (upcoming == null && laterLists.hasNext()) {
            list = laterLists.next();
            cursor = new Cursor<>(list);
            upcoming = cursor.advance();
        }
    }

    @Override
    public final boolean hasNext() {
        return upcoming != null;
    }

    @Override
    public final E next() {
        E element = upcoming;
        if (element == null || cursor == null) {
            throw new NoSuchElementException();
        }
        lastList = list;
        lastSegment = cursor.segment();
        lastIndex = cursor.index();
        readAhead();
        return element;
    }

    @Override
    public final void remove() {
        tryRemove();
    }

    /** Unlike a loop that calls {@link #remove}, this answers true only if it was this call that removed an element. */
    public final boolean removeMatches(Predicate<? super E> filter, boolean firstOnly) {
        boolean hasRemoved = false;
        while (hasNext() && !(hasRemoved && firstOnly)) {
            hasRemoved |= filter.test(next()) && tryRemove();
        }
        return hasRemoved;
    }

    private boolean tryRemove() {
        Segment segment = lastSegment;
        if (segment == null || lastList == null) {
            throw new IllegalStateException("remove must follow next");
        }
        StackRoom.require();
        lastSegment = null;
        boolean isRemoved = lastList.remove(segment, lastIndex);
        if (isRemoved) {
            removed();
        }
        return isRemoved;
    }
}
