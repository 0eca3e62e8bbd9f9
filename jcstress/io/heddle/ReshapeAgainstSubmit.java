package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLLL_Result;

/**
 * A resize is one step. Where it trades a thread for a place in the queue, or the reverse, there is room for a second
 * task both before and after. So that task is accepted, and runs with no help from a later call.
 */
@JCStressTest
@Outcome(id = "(shrinks|grows), true, 2, terminated", expect = ACCEPTABLE, desc = "Accepted, and ran.")
@Outcome(expect = FORBIDDEN, desc = "The submitter saw half a resize and was refused, or its task was stranded.")
@State
public class ReshapeAgainstSubmit {
    private final boolean shrinks = Chance.coinToss();
    private final HeddleExecutor pool = shrinks ? Pools.growingFirst(2, 2, 0) : Pools.growingFirst(0, 1, 1);
    private final BlockingTask task = new BlockingTask();
    private final StartLine startLine = new StartLine();

    @Actor
    public void submit(LLLL_Result result) {
        task.offerTo(pool);
        task.awaitStarted(1);
        startLine.await();
        result.r2 = task.offerTo(pool);
        task.release();
        result.r3 = task.awaitStarted(task.accepted());
        pool.shutdown();
    }

    @Actor
    public void resize() {
        startLine.await();
        if (shrinks) {
            pool.resize(0, 1, 1);
        } else {
            pool.resize(2, 2, 0);
        }
    }

    @Arbiter
    public void observe(LLLL_Result result) {
        result.r1 = shrinks ? "shrinks" : "grows";
        result.r4 = Pools.awaitTermination(pool);
    }
}
