package io.heddle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * A word with 128 bytes to itself on either side, so that writing it slows no reader of anything else. All of
 * Heddle's padding is here. Callers say what each access pairs with.
 */
final class PaddedLong {
    private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);
    private static final int MIDDLE = 15;

    // The JVM may reorder fields, but not the elements of an array.
    private final long[] cells = new long[2 * MIDDLE + 1];

    long getOpaque() {
        return (long) CELL.getOpaque(cells, MIDDLE);
    }

    void setOpaque(long value) {
        CELL.setOpaque(cells, MIDDLE, value);
    }

    long getAcquire() {
        return (long) CELL.getAcquire(cells, MIDDLE);
    }

    void setRelease(long value) {
        CELL.setRelease(cells, MIDDLE, value);
    }
}
