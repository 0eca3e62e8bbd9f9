package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/** A task sees the plain writes made before it was submitted, and whoever gets its result sees the plain writes that it made. */
@JCStressTest
@Outcome(id = "1, 2, 3", expect = ACCEPTABLE, desc = "The input, the result and the side effect were all seen.")
@Outcome(expect = FORBIDDEN, desc = "A write was not seen, or the task did not finish.")
@State
public class TaskPublication {
    private final HeddleExecutor pool = Pools.fixed(1);
    private final CountingTask first = new CountingTask();
    private int input;
    private int sideEffect;

    /** The other actor starts the worker, so that it runs on another processor than the submitter. */
    @Actor
    public void startWorker() {
        first.offerTo(pool);
        Patience.await(pool::isShutdown);
    }

    @Actor
    public void submitAndGet(III_Result result) {
        first.awaitRun();
        Jitter.delay();
        input = 1;
        Future<int[]> future = pool.submit(() -> {
            sideEffect = 3;
            return new int[] {input, 2};
        });
        try {
            int[] output = future.get(Patience.limit().toNanos(), TimeUnit.NANOSECONDS);
            result.r1 = output[0];
            result.r2 = output[1];
            result.r3 = sideEffect;
        } catch (InterruptedException | ExecutionException | TimeoutException e) {
            Patience.lose();
            result.r1 = -1;
        } finally {
            pool.shutdown();
        }
    }
}
