package io.heddle.internal.queue;

import org.jspecify.annotations.Nullable;

/** One way for a waiting consumer to look for an element. See {@link Consumers}. */
public interface Search<E> {
    /** Takes an element. Returns null if there is none, or {@link SegmentList#LOST_RACE} if others may be serving them. */
    @Nullable
    Object tryPoll();

    /** Takes an element if there is one, whoever else wants it. */
    @Nullable
    E poll();

    /** Tells a consumer that has just failed to get an element whether to ask {@link #isWellServed} before it tries again. */
    boolean isWorthMeasuring();

    /** Watches for a moment, and tells whether others take the elements so promptly that this consumer would be in the way. */
    boolean isWellServed();
}
