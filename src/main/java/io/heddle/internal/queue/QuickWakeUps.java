package io.heddle.internal.queue;

import io.heddle.internal.sync.Parker;

/**
 * Speeds the waking of consumers while processors are to spare. If woken consumers get to run right after one another, and nobody else
 * takes elements, then each has blocked or has a processor to itself. Several wake-ups may then be under way at once. The first that
 * is slow ends that.
 *
 * <p>The fields are plain and pair with nothing. A race costs a wake-up that comes a little early or late.
 */
final class QuickWakeUps {
    /** A few times what it takes to wake a thread on an idle processor. */
    static final long QUICK_NANOS = 25_000;

    private static final int MOST_TAKEN_BETWEEN = 2;

    private final Flow elements;
    private final Parker parker;
    private final int most;
    private long latestRun;
    private long latestFront;
    private int atOnce = 1;

    QuickWakeUps(Flow elements, Parker parker, int processors) {
        this.elements = elements;
        this.parker = parker;
        most = processors == 1 ? 1 : 2 * processors;
        latestRun = parker.nanoTime() - QUICK_NANOS;
    }

    /** Called by a consumer that has been woken. */
    void consumerRuns() {
        if (elements.size() < 2) {
            atOnce = 1;
            return;
        }
        long now = parker.nanoTime();
        long front = elements.approximateFront();
        boolean isQuick = now - latestRun < QUICK_NANOS && front - latestFront <= MOST_TAKEN_BETWEEN;
        atOnce = isQuick ? Math.min(2 * atOnce, most) : 1;
        latestRun = now;
        latestFront = front;
    }

    /** Returns how many consumers may be on their way to the elements that are there. */
    long wanted() {
        return atOnce == 1 ? 0 : Math.min(atOnce, elements.size());
    }
}
