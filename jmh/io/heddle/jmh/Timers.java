package io.heddle.jmh;

import java.util.concurrent.Executor;

/** What the benchmarks ask of a running {@link Scheduler}. */
interface Timers extends Executor {
    /** Returns the scheduler's own handle, unwrapped, for {@link #cancel}. */
    Object schedule(TimerAction action, long delayNanos);

    /** Like {@code execute}, but makes the future that a caller could wait for, if that is another call. */
    default void submit(Runnable task) {
        execute(task);
    }

    /** Returns whether the timer was still pending. */
    boolean cancel(Object handle);

    /** Whether {@link #schedule} and {@link #cancel} only leave a request for a background thread. */
    boolean defersWork();

    /** Drops the pending timers, and waits for the threads to end. */
    void stop() throws InterruptedException;
}
