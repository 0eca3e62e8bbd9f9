package io.heddle.exhaustion;

import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** A task, with what is known of its fate. Running it needs no memory. */
final class Job implements Runnable {
    enum Call {
        NOT_MADE,
        THREW,
        RETURNED
    }

    final AtomicInteger runs = new AtomicInteger();

    // Set and read by the thread that calls the pool. They are fields, since a setter might overflow the stack.
    Call call = Call.NOT_MADE;
    Future<?> future;
    boolean mayBeCancelled;
    boolean isPeriodic;
    boolean isFar;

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
        runs.incrementAndGet();
        if (gate != null) {
            gate.pass();
        }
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
