package io.heddle.differential;

import static io.heddle.testing.Waits.eventually;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;

/** A task that holds its thread until the test lets it return or throw, or it is interrupted. */
final class Job implements Runnable {
    private final int number;
    private final Semaphore exit = new Semaphore(0);
    private volatile boolean throwsOnExit;
    private volatile Thread thread;
    private volatile String history = "";

    /** Null if the job was given to {@code execute}. */
    Future<?> future;

    Job(int number) {
        this.number = number;
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // Runs never overlap.
    public void run() {
        history += "started ";
        thread = Thread.currentThread();
        try {
            exit.acquire();
            history += "released ";
        } catch (InterruptedException interrupt) {
            history += "interrupted ";
        }
        thread = null;
        if (throwsOnExit) {
            throw new IllegalStateException(toString());
        }
    }

    boolean hasStarted() {
        return !history.isEmpty();
    }

    /** Ends the job if it is running, and tells whether it was. */
    boolean release(boolean byThrowing) {
        if (thread == null) {
            return false;
        }
        throwsOnExit = byThrowing;
        exit.release();
        eventually(this + " ends", () -> thread == null);
        return true;
    }

    /** Returns what the pool's queue holds for this job. */
    Runnable entry() {
        return future == null ? this : (Runnable) future;
    }

    String describe() {
        return this + ": " + history + (future == null ? "" : outcome());
    }

    private String outcome() {
        return !future.isDone()
                ? "pending"
                : String.valueOf(catchThrowable(future::get)).replaceAll(".*\\.(\\w+Exception).*", "$1");
    }

    @Override
    public String toString() {
        return "job " + number;
    }
}
