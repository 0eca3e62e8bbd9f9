package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** An offer wakes a taker, however close that is to parking. */
@JCStressTest
@Outcome(id = "ab, returned, empty", expect = ACCEPTABLE, desc = "Both were taken, in order.")
@Outcome(expect = FORBIDDEN, desc = "A wake-up or an element was lost, or the order changed.")
@State
public class OfferAgainstTake {
    private final HeddleQueue<String> queue = Queues.holding();
    private final BlockingCall taker = new BlockingCall();

    @Actor
    public void take(LLL_Result result) {
        result.r1 = taker.make(() -> queue.take() + queue.take());
    }

    @Actor
    public void offer(LLL_Result result) {
        taker.awaitStart();
        queue.offer("a");
        Jitter.delay();
        queue.offer("b");
        result.r2 = taker.awaitReturn();
    }

    @Arbiter
    public void observe(LLL_Result result) {
        result.r3 = Queues.drain(queue);
    }
}
