package io.heddle.internal.queue;

import io.heddle.internal.sync.Parker;
import io.heddle.internal.sync.Processors;
import io.heddle.internal.sync.ShortPark;
import io.heddle.internal.sync.SoleSpinner;
import io.heddle.internal.sync.Waiters;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How a thread waits for an element of one {@link SegmentList} or several. It follows the protocol of {@link Waiters}, in which a
 * <em>searcher</em> is a waiting thread that is awake and will look again without being woken. There are two
 * ways to remain one for a little longer.
 *
 * <p><b>Spinning.</b> When there is no element, one thread at a time may spin briefly before it sleeps.
 *
 * <p><b>Stepping aside.</b> A thread that loses a race for an element asks its {@link Search} whether the others serve the
 * elements well without it. The first thread to find so becomes the <em>watcher</em>: it parks briefly and asks again,
 * until the answer changes. Any others sleep. The watcher still counts as a searcher, so producers wake nobody, and once
 * the others stop taking, an element waits for one short park at most.
 */
public final class Consumers<E> {

    private final Flow elements;
    private final Parker parker;
    private final Waiters waiters;
    private final LateWakeUps lateWakeUps;
    private final QuickWakeUps quickWakeUps;
    private final SoleSpinner spinner;
    private final ShortPark shortPark;

    private final AtomicBoolean watching = new AtomicBoolean();

    private final Unattended unattended = new Unattended();

    public Consumers(Flow elements, Parker parker) {
        this.elements = elements;
        this.parker = parker;
        lateWakeUps = new LateWakeUps(elements, parker, Processors.COUNT);
        quickWakeUps = new QuickWakeUps(elements, parker, Processors.COUNT);
        waiters = Waiters.newestFirst(parker, lateWakeUps);
        spinner = new SoleSpinner(parker);
        shortPark = new ShortPark(parker);
    }

    /** A class and not two lambdas, since a JVM's first lambda takes longer than making a pool. */
    private final class Unattended implements LongSupplier, BooleanSupplier {
        /**
         * Returns 1 if an element needs a consumer to be woken, however many do, so that only one is on its way at a time. None
         * does while there is a watcher, which is safe because the watcher checks the list again after it clears its flag.
         */
        @Override
        public long getAsLong() {
            return watching.get() || elements.isEmpty() ? 0 : 1;
        }

        /** Tells whether there is an element. */
        @Override
        public boolean getAsBoolean() {
            return !elements.isEmpty();
        }
    }

    /** Wakes a consumer unless one is already searching, and tells whether it did. */
    public boolean elementAdded() {
        return waiters.wakeOne();
    }

    /** Tells whether a consumer is asleep or watching. Such a one leaves only after another look at the elements. */
    public boolean isAnyResting() {
        return watching.get() || waiters.hasSleeper();
    }

    /** Takes an element, or returns null once the time is up. */
    @Nullable
    public E await(Search<E> search, long nanos) throws InterruptedException {
        long deadline = parker.deadline(nanos);
        waiters.startSearching();
        try {
            for (boolean lost = search.isWorthMeasuring(); ; lost = false) {
                Object result = lost ? SegmentList.LOST_RACE : search.tryPoll();
                if (result == null && spinner.trySpin(unattended, parker.remaining(nanos, deadline))) {
                    result = search.tryPoll();
                }
                if (result != null && result != SegmentList.LOST_RACE) {
                    return SegmentList.element(result);
                }
                long remaining = parker.remaining(nanos, deadline);
                if (remaining <= 0) {
                    return search.poll();
                }
                if (result == null) {
                    if (waiters.sleepUnless(unattended, remaining)) {
                        quickWakeUps.consumerRuns();
                        lateWakeUps.pauseIfProcessorsAreBusy(parker.remaining(nanos, deadline));
                    }
                } else if (shouldStepAside(search, remaining)) {
                    stepAside(search, nanos, deadline);
                }
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
            }
        } finally {
            waiters.stopSearching(unattended);
            wakeMoreIfQuick();
        }
    }

    /** Two at most, since this thread has its own element to see to. */
    private void wakeMoreIfQuick() {
        long wanted = quickWakeUps.wanted();
        if (wanted > 1 && !watching.get() && waiters.wakeOneIfBelow(wanted)) {
            waiters.wakeOneIfBelow(wanted);
        }
    }

    private void stepAside(Search<E> search, long nanos, long deadline) {
        if (!watching.compareAndSet(false, true)) {
            waiters.sleepUnless(unattended, parker.remaining(nanos, deadline));
            return;
        }
        try {
            do {
                shortPark.park();
            } while (!Thread.currentThread().isInterrupted()
                    && shouldStepAside(search, parker.remaining(nanos, deadline)));
        } finally {
            watching.set(false);
        }
    }

    private boolean shouldStepAside(Search<E> search, long remainingNanos) {
        return shortPark.fitsInto(remainingNanos) && search.isWellServed();
    }
}
