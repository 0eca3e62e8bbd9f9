package io.heddle;

import java.util.List;

/**
 * What came of {@link HeddlePool#shutdownGracefully}. {@link HeddleTasks#submitted} gives the caller's own task for each one
 * that is listed.
 *
 * @param forced whether work was cut short: time ran out, the caller was interrupted, or a timer was not due in time
 * @param neverRan the tasks that were still queued then, as {@code shutdownNow} returns them
 * @param interrupted the tasks that were running then, in the same form; each may have done any part of its work, or all
 * @param stillRunning the threads whose tasks did not end when they were interrupted
 */
public record ShutdownReport(
        boolean forced, List<Runnable> neverRan, List<Runnable> interrupted, List<Thread> stillRunning) {

    /**
     * Creates a report, with its own copies of the lists.
     *
     * @param forced whether the pool had to be stopped
     * @param neverRan the tasks that were still queued
     * @param interrupted the tasks that were running
     * @param stillRunning the threads that did not stop
     */
    public ShutdownReport {
        neverRan = List.copyOf(neverRan);
        interrupted = List.copyOf(interrupted);
        stillRunning = List.copyOf(stillRunning);
    }
}
