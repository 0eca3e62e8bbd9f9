package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** Whoever finds an element in the queue sees the plain writes made before it was offered. */
@JCStressTest
@Outcome(id = "-1", expect = ACCEPTABLE, desc = "Not there yet.")
@Outcome(id = "1", expect = ACCEPTABLE, desc = "There, and complete.")
@Outcome(expect = FORBIDDEN, desc = "The element was seen before its contents.")
@State
public class ElementPublication {
    private final HeddleQueue<int[]> queue = Queues.unbounded();
    private final int[] element = new int[1];

    @Actor
    public void offer() {
        element[0] = 1;
        queue.offer(element);
    }

    @Actor
    public void poll(I_Result result) {
        int[] polled = queue.poll();
        result.r1 = polled == null ? -1 : polled[0];
    }
}
