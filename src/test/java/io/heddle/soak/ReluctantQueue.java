package io.heddle.soak;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** A user's queue that refuses some offers though it has room, as servers' queues do to make a pool grow. */
final class ReluctantQueue extends LinkedBlockingQueue<Runnable> {
    private static final long serialVersionUID = 1;
    private static final int OFFERS_FOR_EACH_REFUSAL = 5;

    private final AtomicInteger offers = new AtomicInteger();

    @Override
    public boolean offer(Runnable task) {
        return offers.incrementAndGet() % OFFERS_FOR_EACH_REFUSAL != 0 && super.offer(task);
    }
}
