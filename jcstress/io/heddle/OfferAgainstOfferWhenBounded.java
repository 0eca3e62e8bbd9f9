package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** Exactly one of two offers gets the last free place. */
@JCStressTest
@Outcome(
        id = {"true, false, ab", "false, true, ac"},
        expect = ACCEPTABLE,
        desc = "One got it.")
@Outcome(expect = FORBIDDEN, desc = "The bound was exceeded, or the place went unused.")
@State
public class OfferAgainstOfferWhenBounded {
    private final HeddleQueue<String> queue = Queues.bounded(2, "a");

    @Actor
    public void first(LLL_Result result) {
        result.r1 = queue.offer("b");
    }

    @Actor
    public void second(LLL_Result result) {
        result.r2 = queue.offer("c");
    }

    @Arbiter
    public void observe(LLL_Result result) {
        result.r3 = Queues.drain(queue);
    }
}
