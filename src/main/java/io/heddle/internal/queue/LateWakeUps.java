package io.heddle.internal.queue;

import io.heddle.internal.sync.Parker;

/**
 * Slows the waking of consumers while every processor is busy. Each woken consumer wakes the next, so under a backlog
 * they would all soon be running. If there are far more of them than processors, a task that is half done then waits
 * behind all the others in the system's run queue, which lengthens a server's worst response times.
 *
 * <p>A consumer knows that this is so if it took long to get a processor, and others took elements meanwhile. It then
 * pauses once before it joins them. It counts as a searcher during the pause, so nobody wakes another in its place. The
 * others may block just as it begins, so a pause in which nothing was taken is followed by ten times as long without any.
 *
 * <p>The fields are plain, and their writes pair with the volatile write that wakes a consumer. If several are on their way, a race
 * costs one pause too many or too few.
 */
final class LateWakeUps implements Runnable {
    /** Waking a thread on an idle processor takes some tens of microseconds. */
    static final long LATE_NANOS = 300_000;

    static final long PAUSE_NANOS = 3_000_000;

    private static final int LEAST_TAKEN_MEANWHILE = 2;

    /**
     * If each processor gets through a task in less, tasks are seldom caught half done, and a pause would only leave a
     * processor idle when a burst ends.
     */
    private static final long LONG_TASK_NANOS = 50_000;

    private static final int REST_FACTOR = 10;

    private final Flow elements;
    private final Parker parker;
    private final int processors;

    private long wokenAt;
    private long frontWhenWoken;
    private long nextPauseAllowed;

    LateWakeUps(Flow elements, Parker parker, int processors) {
        this.processors = processors;
        this.elements = elements;
        this.parker = parker;
        nextPauseAllowed = parker.nanoTime();
    }

    /** Notes that a consumer is about to be woken. */
    @Override
    public void run() {
        wokenAt = parker.nanoTime();
        frontWhenWoken = elements.approximateFront();
    }

    /** Called by a consumer that has been woken. */
    void pauseIfProcessorsAreBusy(long remainingNanos) {
        long front = elements.approximateFront();
        long taken = front - frontWhenWoken;
        // A virtual thread would give up its carrier, and might not get one back until a long task had ended.
        if (taken < LEAST_TAKEN_MEANWHILE || Parker.isVirtual(Thread.currentThread())) {
            return;
        }
        long now = parker.nanoTime();
        long wakingNanos = now - wokenAt;
        boolean tasksAreLong = wakingNanos * processors / taken >= LONG_TASK_NANOS;
        if (wakingNanos >= LATE_NANOS && tasksAreLong && now - nextPauseAllowed >= 0 && !elements.isEmpty()) {
            parker.park(this, Math.min(PAUSE_NANOS, remainingNanos));
            if (elements.approximateFront() == front) {
                nextPauseAllowed = now + REST_FACTOR * (parker.nanoTime() - now);
            }
        }
    }
}
