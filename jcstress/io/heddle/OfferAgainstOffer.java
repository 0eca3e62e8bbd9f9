package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** Two producers that need a new segment at once lose nothing, and each keeps its own order. */
@JCStressTest
@Outcome(
        id = {"true, true, abxy", "true, true, xyab"},
        expect = ACCEPTABLE,
        desc = "One after the other.")
@Outcome(id = "true, true, (axby|axyb|xaby|xayb)", expect = ACCEPTABLE, desc = "Interleaved.")
@Outcome(expect = FORBIDDEN, desc = "An element was lost, repeated or out of order.")
@State
public class OfferAgainstOffer {
    private final HeddleQueue<String> queue = Queues.holding();

    @Actor
    public void first(LLL_Result result) {
        result.r1 = queue.offer("a") && queue.offer("b");
    }

    @Actor
    public void second(LLL_Result result) {
        result.r2 = queue.offer("x") && queue.offer("y");
    }

    @Arbiter
    public void observe(LLL_Result result) {
        result.r3 = Queues.drain(queue);
    }
}
