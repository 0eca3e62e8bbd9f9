package io.heddle.internal.queue;

import io.heddle.internal.sync.Parker;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The search of a single list. Consumers that compete for the first element are slower together than one is alone. So
 * if the others take elements about as fast as contention allows, the list is <em>saturated</em>, and one more consumer
 * could only slow it down. Longer tasks cannot saturate a list until more than enough workers are running them.
 */
public final class Saturation<E> implements Search<E> {
    private static final long MEASUREMENT_NANOS = 1_000;
    private static final int LOSSES_PER_MEASUREMENT = 4;

    /** In a saturated list, elements leave at least this often: about the time to move two cache lines between cores. */
    private static final long SATURATED_INTERVAL_NANOS = 250;

    private final SegmentList<E> list;
    private final Parker parker;

    /** The latest measurement's result. Plain, and pairs with nothing: it only decides how soon to measure again. */
    private boolean wasSaturated;

    public Saturation(SegmentList<E> list, Parker parker) {
        this.list = list;
        this.parker = parker;
    }

    @Override
    public @Nullable Object tryPoll() {
        return list.tryPoll();
    }

    @Override
    public @Nullable E poll() {
        return list.poll();
    }

    /** Measuring takes time, so it follows only some lost races, or every one while the list is saturated. */
    @Override
    public boolean isWorthMeasuring() {
        return (wasSaturated || ThreadLocalRandom.current().nextInt(LOSSES_PER_MEASUREMENT) == 0) && !list.isEmpty();
    }

    /** Busy consumers may pause, to allocate a segment say, so it takes two slow measurements to end saturation. */
    @Override
    public boolean isWellServed() {
        boolean found = isDrainingFast() || (wasSaturated && isDrainingFast());
        if (found != wasSaturated) {
            wasSaturated = found;
        }
        return found;
    }

    private boolean isDrainingFast() {
        long front = list.approximateFront();
        long elapsed = parker.spinFor(MEASUREMENT_NANOS);
        return (list.approximateFront() - front) * SATURATED_INTERVAL_NANOS >= elapsed;
    }
}
