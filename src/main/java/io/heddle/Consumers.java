package io.heddle;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** How a thread waits for an element of a {@link SegmentList}. */
final class Consumers<E> {
    static final long GLANCE_NANOS = Long.getLong("glance", 1000);
    static final long FLOOD = Long.getLong("flood", 8);
    static final long FLOW = Long.getLong("flow", 1000);

    private final SegmentList<E> list;
    private final Parker parker;
    private final Waiters waiters;
    private final Spinner spinner;
    private final ShortPark shortPark;
    private final AtomicBoolean spinning = new AtomicBoolean();
    private final AtomicBoolean watching = new AtomicBoolean();
    private final BooleanSupplier unattended;

    Consumers(SegmentList<E> list, Parker parker) {
        this.list = list;
        this.parker = parker;
        this.waiters = new Waiters(parker, Waiters.Order.NEWEST_FIRST);
        this.spinner = new Spinner(parker);
        this.shortPark = new ShortPark(parker);
        this.unattended = () -> !watching.get() && !list.isEmpty();
    }

    void elementAdded() {
        waiters.wakeOne();
    }

    @Nullable
    E await(long nanos) throws InterruptedException {
        long deadline = parker.deadline(nanos);
        waiters.startSearching();
        try {
            while (true) {
                Object result = list.tryPoll();
                if (result == null) {
                    result = spin(parker.remaining(nanos, deadline));
                }
                if (result != null && result != SegmentList.LOST_RACE) {
                    return list.element(result);
                }
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                long remaining = parker.remaining(nanos, deadline);
                if (remaining <= 0) {
                    return list.poll();
                }
                if (result == null) {
                    waiters.sleepUnless(unattended, remaining);
                } else {
                    stepAside(remaining);
                }
            }
        } finally {
            waiters.stopSearching(unattended);
        }
    }

    private @Nullable Object spin(long limit) {
        if (!spinning.compareAndSet(false, true)) {
            return null;
        }
        try {
            spinner.spin(list, elements -> !elements.isEmpty(), limit);
            return list.tryPoll();
        } finally {
            spinning.set(false);
        }
    }

    private void stepAside(long nanos) {
        if (nanos < ShortPark.LATE_NANOS || !parker.maySpin() || !isFlood() || !shortPark.isShort()) {
            return;
        }
        if (!watching.compareAndSet(false, true)) {
            waiters.sleepUnless(unattended, nanos);
            return;
        }
        try {
            shortPark.park();
        } finally {
            watching.set(false);
        }
    }

    private boolean isFlood() {
        long front = list.approximateFront();
        long start = parker.nanoTime();
        long elapsed;
        do {
            Thread.onSpinWait();
            elapsed = parker.nanoTime() - start;
        } while (elapsed < GLANCE_NANOS);
        return (list.approximateFront() - front) * 1000 >= FLOOD * elapsed;
    }
}
