package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** An element goes to a poll or to a removal, never to both. */
@JCStressTest
@Outcome(id = "ab, false, c", expect = ACCEPTABLE, desc = "The poll won.")
@Outcome(id = "ac, true, empty", expect = ACCEPTABLE, desc = "The removal won.")
@Outcome(expect = FORBIDDEN, desc = "Both got it, or neither, or a neighbour was lost.")
@State
public class PollAgainstRemove {
    private final HeddleQueue<String> queue = Queues.holding("a", "b", "c");

    @Actor
    public void poll(LLL_Result result) {
        result.r1 = queue.poll() + queue.poll();
    }

    @Actor
    public void remove(LLL_Result result) {
        result.r2 = queue.remove("b");
    }

    @Arbiter
    public void observe(LLL_Result result) {
        result.r3 = Queues.drain(queue);
    }
}
