package io.heddle;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Lines two actors up on one state. jcstress does so only once in a stride, and an actor that starts a thread falls far
 * behind one that does not.
 */
final class StartLine {
    private final AtomicInteger arrived = new AtomicInteger();

    void await() {
        arrived.incrementAndGet();
        Patience.await(() -> arrived.get() == 2);
        Jitter.delay();
    }
}
