package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** A take from a full queue wakes a producer, however close that is to parking. */
@JCStressTest
@Outcome(id = "a, returned, bc", expect = ACCEPTABLE, desc = "The producer got the freed place.")
@Outcome(expect = FORBIDDEN, desc = "A wake-up or an element was lost, or the order changed.")
@State
public class PutAgainstTake {
    private final HeddleQueue<String> queue = Queues.bounded(2, "a", "b");
    private final BlockingCall producer = new BlockingCall();

    @Actor
    public void put() {
        producer.make(() -> {
            queue.put("c");
            return "put";
        });
    }

    @Actor
    public void take(LLL_Result result) {
        producer.awaitStart();
        result.r1 = new BlockingCall().make(queue::take);
        result.r2 = producer.awaitReturn();
    }

    @Arbiter
    public void observe(LLL_Result result) {
        result.r3 = Queues.drain(queue);
    }
}
