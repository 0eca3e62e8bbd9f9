package io.heddle;

import java.util.Optional;

/** A call that one actor blocks in, and that the other interrupts if the wake-up it is owed never comes. */
final class BlockingCall {
    private volatile Thread caller;
    private volatile boolean returned;

    /** Like {@link java.util.concurrent.Callable}, but fails only by interruption. */
    interface Body {
        String call() throws InterruptedException;
    }

    String make(Body body) {
        caller = Thread.currentThread();
        try {
            return body.call();
        } catch (InterruptedException e) {
            return "interrupted";
        } finally {
            returned = true;
        }
    }

    /** Returns at a random point of the call: before its first look at the queue, in its spin, or once it has parked. */
    void awaitStart() {
        Patience.await(() -> caller != null);
        Jitter.delay();
    }

    String awaitReturn() {
        if (Patience.await(() -> returned)) {
            return "returned";
        }
        Optional.ofNullable(caller).ifPresent(Thread::interrupt);
        return "stranded";
    }
}
