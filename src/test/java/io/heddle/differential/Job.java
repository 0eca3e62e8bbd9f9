package io.heddle.differential;

import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;

/**
 * A task that holds its worker until it is released. It only notes an interrupt, since a worker that left at once would
 * race the call that interrupted it.
 */
final class Job implements Runnable, Comparable<Job> {
    /** What a job or a hook throws. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failure(String culprit) {
            super(culprit, null, true, false);
        }
    }

    /** Which hook throws for a job. */
    enum Trap {
        NONE,
        BEFORE,
        AFTER
    }

    final Trap trap;

    /** What the pool queues for this job: a future, if it is known, and otherwise the job itself. */
    volatile Runnable element = this;

    /** Whether the job went to {@code execute}, so that its submitter has no future. */
    volatile boolean executed;

    volatile boolean reachedWorker;

    private final Side side;
    private final int number;
    private volatile Thread heldThread;
    private volatile boolean throwsOnRelease;

    Job(Side side, int number, Trap trap) {
        this.side = side;
        this.number = number;
        this.trap = trap;
    }

    @Override
    public void run() {
        if (!side.workers.includeCurrentThread()) {
            side.note(this + " ran in the caller");
            return;
        }
        reachedWorker = true;
        side.note(this + " started");
        heldThread = Thread.currentThread();
        while (isHeld()) {
            if (Thread.interrupted()) {
                side.note(this + " was interrupted");
            }
            LockSupport.park(this);
        }
        if (throwsOnRelease) {
            var failure = new Failure(toString());
            side.amendments.jobThrows(this, failure);
            throw failure;
        }
    }

    boolean isHeld() {
        return heldThread != null;
    }

    void release(boolean throwing) {
        Thread thread = heldThread;
        throwsOnRelease = throwing;
        heldThread = null;
        LockSupport.unpark(thread);
    }

    /** Returns null unless the submitter was given a future. */
    Future<?> future() {
        return !executed && element instanceof Future<?> future ? future : null;
    }

    /** In an order that is not that of submission. */
    @Override
    public int compareTo(Job other) {
        return Integer.compare(Integer.reverse(number), Integer.reverse(other.number));
    }

    @Override
    public String toString() {
        return "job " + number;
    }
}
