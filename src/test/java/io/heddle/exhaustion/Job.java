package io.heddle.exhaustion;

import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A task, with what is known of its fate. Running it needs no memory. */
final class Job implements Runnable {
    enum Call {
        NOT_MADE,
        THREW,
        RETURNED
    }

    private static final AtomicLong TICKS = new AtomicLong();

    final AtomicInteger runs = new AtomicInteger();

    // These put the starts and ends of all jobs in one order.
    volatile long startTick;
    volatile long endTick;

    // Set and read by the thread that calls the pool. They are fields, since a setter might overflow the stack.
    Call call = Call.NOT_MADE;
    Future<?> future;
    boolean mayBeCancelled;
    boolean isPeriodic;
    boolean isFar;

    /** Null unless the job went through a lane. */
    Address address;

    private final Gate gate;
    private final Error failure;

    Job() {
        this(null, null);
    }

    /** Makes a job that waits at the gate and then throws the failure. Either may be null. */
    Job(Gate gate, Error failure) {
        this.gate = gate;
        this.failure = failure;
    }

    @Override
    public void run() {
        startTick = TICKS.incrementAndGet();
        runs.incrementAndGet();
        if (gate != null) {
            gate.pass();
        }
        endTick = TICKS.incrementAndGet();
        if (failure != null) {
            throw failure;
        }
    }

    Error failure() {
        return failure;
    }

    boolean isCancelled() {
        return future != null && future.isCancelled();
    }
}
