package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** Removing the last elements, and so perhaps a whole segment, loses none that is offered meanwhile. */
@JCStressTest
@Outcome(id = "true, true true, c", expect = ACCEPTABLE, desc = "Both were removed.")
@Outcome(id = "true, true false, bc", expect = ACCEPTABLE, desc = "The second was not there yet.")
@Outcome(expect = FORBIDDEN, desc = "An element was lost, or survived its removal.")
@State
public class OfferAgainstRemove {
    private final HeddleQueue<String> queue = Queues.holding("a");

    @Actor
    public void offer(LLL_Result result) {
        result.r1 = queue.offer("b") && queue.offer("c");
    }

    @Actor
    public void remove(LLL_Result result) {
        result.r2 = queue.remove("a") + " " + queue.remove("b");
    }

    @Arbiter
    public void observe(LLL_Result result) {
        result.r3 = Queues.drain(queue);
    }
}
