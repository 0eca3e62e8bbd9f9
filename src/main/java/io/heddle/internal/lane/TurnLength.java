package io.heddle.internal.lane;

import io.heddle.internal.sync.Parker;

/**
 * Decides how many tasks of one key a worker runs in a row, while other tasks may be waiting for it. That is one, unless its
 * recent tasks were tiny. The clock is slow to read, so a worker notices slower tasks only after a few of them.
 */
final class TurnLength {
    static final int MOST_TASKS = 64;
    static final int TASKS_PER_READING = 8;

    private static final long TINY_TASK_NANOS = 2_000;

    private long latestReading = Parker.system.nanoTime();
    private int tasksUntilReading;
    private int tasksInTurn = 1;
    private boolean areTiny;

    /** Call this when a task has ended, and another of its key waits. */
    boolean allowsAnother() {
        if (--tasksUntilReading <= 0) {
            long now = Parker.system.nanoTime();
            areTiny = now - latestReading < TASKS_PER_READING * TINY_TASK_NANOS;
            latestReading = now;
            tasksUntilReading = TASKS_PER_READING;
        }
        return areTiny && tasksInTurn++ < MOST_TASKS;
    }

    /** After a wait for work, the next tasks may be of another kind. */
    void readClockNextTime() {
        tasksUntilReading = 0;
    }

    void end() {
        tasksInTurn = 1;
    }

    void letSubmitterGetAhead() {
        latestReading += Parker.system.letSubmitterGetAhead();
    }

    boolean isUnderWay() {
        return tasksInTurn > 1;
    }
}
