package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** A task submitted as the last worker retires still runs, with no help from a later call. */
@JCStressTest
@Outcome(id = "true, terminated", expect = ACCEPTABLE, desc = "The worker stayed, or another was started.")
@Outcome(expect = FORBIDDEN, desc = "The task was stranded, or the pool never terminated.")
@State
public class SubmitAgainstRetirement {
    private final HeddleExecutor pool = Pools.create(0, 1, Queues.unbounded());
    private final CountingTask first = new CountingTask();

    /** Stays until the end, so that it does not start the next sample's worker on the processor that this one needs. */
    @Actor
    public void startWorker() {
        first.offerTo(pool);
        Patience.await(pool::isShutdown);
    }

    @Actor
    public void submit(LL_Result result) {
        first.awaitRun();
        result.r1 = CountingTask.submitInTurn(pool, 1);
        pool.shutdown();
    }

    @Arbiter
    public void observe(LL_Result result) {
        result.r2 = Pools.awaitTermination(pool);
    }
}
