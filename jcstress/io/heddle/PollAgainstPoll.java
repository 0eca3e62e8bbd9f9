package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** The poll that loses the race for the head gets the next element. */
@JCStressTest
@Outcome(
        id = {"a, b, c", "b, a, c"},
        expect = ACCEPTABLE,
        desc = "One each.")
@Outcome(expect = FORBIDDEN, desc = "An element was repeated or skipped, or a poll gave up.")
@State
public class PollAgainstPoll {
    private final HeddleQueue<String> queue = Queues.holding("a", "b", "c");

    @Actor
    public void first(LLL_Result result) {
        result.r1 = queue.poll();
    }

    @Actor
    public void second(LLL_Result result) {
        result.r2 = queue.poll();
    }

    @Arbiter
    public void observe(LLL_Result result) {
        result.r3 = Queues.drain(queue);
    }
}
