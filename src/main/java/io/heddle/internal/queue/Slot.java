package io.heddle.internal.queue;

import org.jspecify.annotations.Nullable;

/**
 * Where an element was put in a {@link SegmentQueue}, so that it can be taken out again without a search.
 *
 * <p>The fields are plain and pair with nothing. They only say where to look, and the slot itself says whether the
 * element is there.
 */
public class Slot {
    @Nullable
    Segment segment;

    int index;

    public final boolean holds(Object element) {
        Segment known = segment;
        return known != null && known.get(index) == element;
    }
}
