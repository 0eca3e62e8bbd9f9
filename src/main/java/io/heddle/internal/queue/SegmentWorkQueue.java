package io.heddle.internal.queue;

import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.Arguments;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** A {@code HeddleQueue} as a pool uses it: through the {@link SegmentQueue} inside, which can do and tell more. */
public class SegmentWorkQueue extends BlockingWorkQueue {
    private final SegmentQueue<Runnable> segments;
    private final int leastCapacity;

    /**
     * {@code leastCapacity} is the smallest capacity that {@code resize} accepts. It may be 0 only if the pool admits
     * tasks beyond the capacity for its free workers.
     */
    public SegmentWorkQueue(BlockingQueue<Runnable> view, SegmentQueue<Runnable> segments, int leastCapacity) {
        super(view);
        this.segments = segments;
        this.leastCapacity = leastCapacity;
        segments.arrivalTimes().stampASample();
    }

    @Override
    public Taker newTaker() {
        return new SegmentTaker(segments);
    }

    @Override
    public boolean offer(Runnable entry) {
        return segments.offer(entry);
    }

    @Override
    public boolean withdraw(Runnable entry) {
        return segments.withdraw(entry);
    }

    /** Offering again has no side effects here, and a pool may have room beyond the capacity. */
    @Override
    public boolean mayHaveRoom() {
        return true;
    }

    @Override
    public int sizeWithoutLocking() {
        return (int) Math.min(segments.sizeWithoutLocking(), Integer.MAX_VALUE);
    }

    @Override
    public int capacity() {
        return segments.capacity();
    }

    @Override
    public void checkCapacity(int capacity) {
        Arguments.atLeast(leastCapacity, capacity, "resize: capacity");
    }

    @Override
    public void setCapacity(int capacity) {
        segments.setCapacity(capacity);
    }

    @Override
    public long oldestWaitNanos() {
        return segments.oldestWaitNanos(entry -> -1);
    }

    @Override
    public ArrivalTimes arrivalTimes() {
        return segments.arrivalTimes();
    }

    /** Takes from the queue as it is. */
    public static class SegmentTaker implements Taker {
        private final SegmentQueue<Runnable> segments;
        private final Bookmark bookmark = Bookmark.padded();

        protected SegmentTaker(SegmentQueue<Runnable> segments) {
            this.segments = segments;
        }

        @Override
        public @Nullable Runnable pollNow() {
            return segments.pollUncontended(bookmark);
        }

        @Override
        public @Nullable Runnable take() throws InterruptedException {
            return segments.awaitElement(Parker.FOREVER);
        }

        @Override
        public @Nullable Runnable poll(long nanos) throws InterruptedException {
            return segments.awaitElement(nanos);
        }

        @Override
        public boolean seldomWaitsUnderLoad() {
            return true;
        }
    }
}
