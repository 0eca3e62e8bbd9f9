package io.heddle.internal.queue;

import io.heddle.internal.measure.Sampler;
import io.heddle.internal.util.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * One fixed-length array of slots in a {@link SegmentList}.
 *
 * <p>A slot is used once and only moves forward, so no compare-and-set can mistake a new value for an old one:
 *
 * <pre>
 * null --offer--&gt; element --poll--------------------------&gt; TAKEN
 *                    '--remove--&gt; HOLE --the front arrives--^
 * </pre>
 *
 * Every access to a slot is volatile, but for the one that passes a hole.
 */
final class Segment {
    static final Object TAKEN = new Object();
    static final Object HOLE = new Object();

    /** A mask that {@linkplain #selects selects} nothing. */
    static final int NO_SLOTS = 1 << 30;

    /** Selects one slot at most, since no segment is longer than the longest gap between samples. */
    private static final int SPARSEST_MASK = (1 << Sampler.MOST_SHIFT) - 1;

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);
    private static final VarHandle STAMP = MethodHandles.arrayElementVarHandle(long[].class);
    private static final VarHandle STAMPS = Handles.field(MethodHandles.lookup(), "stamps", long[].class);

    /** The position in the list of the first slot. Positions count up from zero and are never reused. */
    final long start;

    private final @Nullable Object[] slots;

    /**
     * Null in the last segment. A segment that has left the list points to itself, so that neither an abandoned
     * iterator nor dead objects in the old generation keep its successors alive.
     */
    volatile @Nullable Segment next;

    /**
     * The arrival time for the one slot that even the sparsest sampling selects. Under the heaviest load no other slot
     * is stamped, so keeping it here saves allocating the array.
     */
    private volatile long sparsestStamp;

    /** Null until another slot is stamped. */
    private volatile long @Nullable [] stamps;

    /**
     * Selects every slot here that was sampled, so consumers can skip the other stamps. Plain: it is written before the
     * compare-and-set that fills the slot, and read after the volatile read of that slot. A race between producers only
     * loses a sample.
     */
    int sampleMask = NO_SLOTS;

    /** Differs with the segment, so that a sample does not fall in step with a pattern in the load. */
    private final int sampleOffset;

    /** Null in the first segment. Written under the list's lock. */
    volatile @Nullable Segment previous;

    /** How many elements were removed, as opposed to polled. Guarded by the list's lock. */
    int removals;

    static {
        // A VarHandle's first call allocates. Make it here, so that it cannot fail halfway through taking an element.
        Segment trial = new Segment(0, 2, null);
        trial.replace(0, trial.get(0), HOLE);
        trial.passHoles(0);
        trial.stamps = new long[2];
        long unused = trial.stampAt(1);
    }

    Segment(long start, int length, @Nullable Segment previous) {
        this.start = start;
        this.slots = new Object[length];
        this.previous = previous;
        sampleOffset = (int) ((start * GOLDEN_RATIO) >>> Integer.SIZE) | NO_SLOTS;
    }

    static boolean isElement(@Nullable Object content) {
        return content != null && content != TAKEN && content != HOLE;
    }

    int length() {
        return slots.length;
    }

    long end() {
        return start + slots.length;
    }

    /** Returns the index of a position: zero if it lies before this segment, and the length if it lies after. */
    int indexOf(long position) {
        long offset = position - start;
        return offset < 0 ? 0 : offset > slots.length ? slots.length : (int) offset;
    }

    @Nullable
    Object get(int index) {
        return (Object) SLOT.getVolatile(slots, index);
    }

    boolean replace(int index, @Nullable Object expected, Object content) {
        return SLOT.compareAndSet(slots, index, expected, content);
    }

    /** Returns the first index from the given one whose slot is not taken, or the length. */
    int skipTaken(int index) {
        while (index < slots.length && get(index) == TAKEN) {
            index++;
        }
        return index;
    }

    /** Marks the holes from an index on as taken, and returns the index after them. The caller holds the list's lock. */
    int passHoles(int index) {
        // With the opaque writes, this pairs with the volatile read in get: whoever sees one of them sees the list's
        // odd version.
        VarHandle.releaseFence();
        while (index < slots.length && get(index) == HOLE) {
            SLOT.setOpaque(slots, index++, TAKEN);
        }
        return index;
    }

    /** Returns the first index from the given one whose slot was never filled, or the length. */
    int skipFilled(int index) {
        while (index < slots.length && get(index) != null) {
            index++;
        }
        return index;
    }

    /** Tells whether a slot is in a sample. A mask of <i>n</i> low bits selects one slot in 2<sup>n</sup>. */
    boolean selects(int mask, int index) {
        return ((index ^ sampleOffset) & mask) == 0;
    }

    /** Notes an arrival time, which is never 0, for a slot that is about to be filled. */
    void stamp(int index, long stamp) {
        if (selects(SPARSEST_MASK, index)) {
            sparsestStamp = stamp;
            return;
        }
        if (stamps == null) {
            STAMPS.compareAndSet(this, (long[]) null, new long[slots.length]);
        }
        // Opaque, and pairs with the read in stampAt: the compare-and-set that fills the slot publishes it.
        STAMP.setOpaque(stamps, index, stamp);
    }

    /** Returns the arrival time for a slot that was seen to be filled, or 0 if it has none. */
    long stampAt(int index) {
        if (selects(SPARSEST_MASK, index)) {
            return sparsestStamp;
        }
        long[] current = stamps;
        // Opaque, and pairs with the write in stamp: the caller's volatile read of the slot orders the two.
        return current == null ? 0 : (long) STAMP.getOpaque(current, index);
    }
}
