package io.heddle.internal.queue;

import io.heddle.internal.sync.PaddingBefore;

/**
 * The slot after the one that a consumer took last. All before it are taken, so if it holds an element, that is the
 * front, and a consumer that has the list to itself need not look for it. For use by one thread.
 */
public class Bookmark extends PaddingBefore {
    Segment segment = new Segment(0, 0, null);
    int index;

    Bookmark() {}

    public static Bookmark padded() {
        return new Padded();
    }

    /** Call this before using it on another list. */
    public final void clear() {
        index = segment.length();
    }

    @SuppressWarnings({"unused", "MultiVariableDeclaration"})
    private static final class Padded extends Bookmark {
        private long after1, after2, after3, after4, after5, after6, after7, after8;
        private long after9, after10, after11, after12, after13, after14, after15;
    }
}
