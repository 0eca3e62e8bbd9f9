package io.heddle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/**
 * Where submitters wait for a full pool to have room.
 *
 * <p>A submitter registers, notes the number of changes, tries, and sleeps only if that number is still the same. A
 * worker makes room and then looks for registered submitters. Not every change can be signalled, though: a {@code
 * SynchronousQueue} has room only once a worker is inside it, and anyone may drain a queue. So a sleeper also tries
 * again by itself, ever less often.
 */
final class Vacancies {
    private static final VarHandle SUBMITTERS = Handles.field(MethodHandles.lookup(), "submitters", int.class);
    private static final long FIRST_RETRY_NANOS = 50_000;
    private static final long LONGEST_RETRY_NANOS = 50_000_000;

    private final Parker parker = Parker.system;
    private final Waiters waiters = Waiters.oldestFirst(parker);
    private final AtomicLong changes = new AtomicLong();
    private volatile int submitters;

    /** Tells a waiting submitter, if there is one, to try again. */
    void signal() {
        if (submitters > 0) {
            changes.incrementAndGet();
            waiters.wakeOne();
        }
    }

    /** Repeats the attempt until it succeeds, the time is up or the pool is shut down. */
    boolean await(BooleanSupplier attempt, Control control, long nanos) throws InterruptedException {
        long deadline = parker.deadline(nanos);
        SUBMITTERS.getAndAdd(this, 1);
        waiters.startSearching();
        try {
            for (long retry = FIRST_RETRY_NANOS; ; retry = Math.min(2 * retry, LONGEST_RETRY_NANOS)) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                long seen = changes.get();
                if (attempt.getAsBoolean()) {
                    return true;
                }
                long remaining = parker.remaining(nanos, deadline);
                if (remaining <= 0 || !control.isRunning()) {
                    return false;
                }
                waiters.sleepUnless(() -> changes.get() - seen, Math.min(retry, remaining));
            }
        } finally {
            SUBMITTERS.getAndAdd(this, -1);
            // What let this thread go may let the next one go too.
            changes.incrementAndGet();
            waiters.stopSearching(() -> 1);
        }
    }
}
