package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** Polls that overlap offers get each element once, and in order. */
@JCStressTest
@Outcome(id = "true, null null, ab", expect = ACCEPTABLE, desc = "Both polls came first.")
@Outcome(
        id = {"true, a null, b", "true, null a, b"},
        expect = ACCEPTABLE,
        desc = "One poll found an element.")
@Outcome(id = "true, a b, empty", expect = ACCEPTABLE, desc = "Both did.")
@Outcome(expect = FORBIDDEN, desc = "An element was lost, repeated or out of order.")
@State
public class OfferAgainstPoll {
    private final HeddleQueue<String> queue = Queues.holding();

    @Actor
    public void offer(LLL_Result result) {
        result.r1 = queue.offer("a") && queue.offer("b");
    }

    @Actor
    public void poll(LLL_Result result) {
        result.r2 = queue.poll() + " " + queue.poll();
    }

    @Arbiter
    public void observe(LLL_Result result) {
        result.r3 = Queues.drain(queue);
    }
}
