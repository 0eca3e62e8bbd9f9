package io.heddle.internal.timer;

import io.heddle.internal.queue.ArrivalTimes;
import io.heddle.internal.queue.Cursor;
import io.heddle.internal.queue.Saturation;
import io.heddle.internal.queue.SegmentList;
import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.queue.Slot;
import io.heddle.internal.sync.PaddedLong;
import io.heddle.internal.sync.Parker;
import java.util.List;

/**
 * The timers that had no delay, as from {@code execute} and {@code submit}. They come in the order of their deadlines, so a first-in,
 * first-out list holds them, and neither adding nor taking needs a lock. Two that are submitted at the same time may
 * come in either order.
 *
 * <p>A compare-and-set on a timer's slot decides who has taken it out. The main lock of {@link PendingTimers} still covers all else that
 * is done to a timer here.
 */
final class ImmediateTimers {
    final SegmentList<ScheduledTask<?>> list;
    final Saturation<ScheduledTask<?>> saturation;

    /** Made in advance, since a shutdown must need no memory. */
    private final Cursor<ScheduledTask<?>> cursor;

    /** Opaque, and pairs with nothing. A race between submitters can only leave two timers of the same instant tied. */
    private final PaddedLong lastSequence = new PaddedLong();

    ImmediateTimers(Parker parker) {
        list = new SegmentList<>(SegmentQueue.SEGMENT_LENGTH, new ArrivalTimes(parker));
        saturation = new Saturation<>(list, parker);
        cursor = new Cursor<>(list);
    }

    long lastSequence() {
        return lastSequence.getOpaque();
    }

    /** Numbers the timer after {@code otherSequence} too. If this throws, the timer was not added. */
    void add(ScheduledTask<?> timer, long otherSequence) {
        var place = new Place();
        lastSequence.setOpaque(timer.follow(Math.max(lastSequence(), otherSequence)));
        timer.store = place;
        try {
            list.append(timer, place);
        } catch (OutOfMemoryError heapIsFull) {
            timer.store = null;
            throw heapIsFull;
        }
    }

    /** The caller holds the main lock. */
    void copyTo(List<? super ScheduledTask<?>> target) {
        cursor.restart();
        cursor.copyTo(target);
    }

    /** Where one timer is. */
    private final class Place extends Slot implements ScheduledTask.Store {
        @Override
        public boolean stillHolds(ScheduledTask<?> timer) {
            return holds(timer);
        }

        @Override
        public boolean remove(ScheduledTask<?> timer) {
            boolean isRemoved = list.remove(timer, this);
            if (isRemoved) {
                timer.store = null;
            }
            return isRemoved;
        }

        @Override
        public boolean seemsEmpty() {
            return list.isEmpty();
        }
    }
}
