package io.heddle.exhaustion;

/** Fills the heap to the last few bytes. For one thread at a time, though any may release it. */
public final class Ballast {
    private static final int LARGEST_PIECE = 1 << 18;

    /** Each piece holds the one before in its first slot. */
    private volatile Object[] chain;

    /** Every failure costs two full collections, so the pieces shrink fast. */
    public void fill() {
        for (int length = LARGEST_PIECE; length > 0; length >>= 6) {
            addUntilFull(length);
        }
    }

    /** Takes up what has become garbage since the heap was filled. */
    public void topUp() {
        addUntilFull(1);
    }

    private void addUntilFull(int length) {
        try {
            while (true) {
                var piece = new Object[length];
                piece[0] = chain;
                chain = piece;
            }
        } catch (OutOfMemoryError full) {
            return;
        }
    }

    public void release() {
        chain = null;
    }
}
