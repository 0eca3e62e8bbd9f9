package io.heddle.internal.stealing;

import io.heddle.internal.sync.PaddedLong;
import io.heddle.internal.sync.Parker;

/**
 * Says when one worker has served one queue for long enough. A turn lasts a tenth of a millisecond, or one task if that is longer.
 * The clock is slow to read, so a worker notices the end of a run of tiny tasks only after some tens more.
 */
final class Turn {
    static final int TASKS_PER_READING = 64;
    private static final long TURN_NANOS = 100_000;
    private static final long TINY_TASK_NANOS = 1_000;

    private final Parker parker;
    private long start;
    private long latestReading;
    private int tasksPerReading = 1;
    /** Opaque, and pairs with nothing: only the worker uses it. */
    private final PaddedLong tasksSinceReading = new PaddedLong();

    Turn(Parker parker) {
        this.parker = parker;
        start = parker.nanoTime();
        latestReading = start;
    }

    /** Call this before each task. If it returns true, the next turn has begun. */
    boolean isOver() {
        long tasks = tasksSinceReading.getOpaque() + 1;
        tasksSinceReading.setOpaque(tasks);
        return tasks >= tasksPerReading && isOverByTheClock();
    }

    /** After a wait for work, the next tasks may be of another kind. */
    void readClockSoon() {
        tasksPerReading = 1;
    }

    private boolean isOverByTheClock() {
        long now = parker.nanoTime();
        tasksPerReading = now - latestReading < tasksPerReading * TINY_TASK_NANOS
                ? Math.min(2 * tasksPerReading, TASKS_PER_READING)
                : 1;
        tasksSinceReading.setOpaque(0);
        latestReading = now;
        if (now - start < TURN_NANOS) {
            return false;
        }
        start = now;
        return true;
    }
}
