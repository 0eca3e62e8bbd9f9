package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** Two blocking tasks that arrive as a worker retires from a pool that grows first are accepted, and get a thread each. */
@JCStressTest
@Outcome(id = "2, 2, terminated", expect = ACCEPTABLE, desc = "The worker stayed, or another was started.")
@Outcome(expect = FORBIDDEN, desc = "A task was refused, or waited while the pool could grow.")
@State
public class GrowthAgainstRetirement {
    private final HeddleExecutor pool = Pools.growingFirst(0, 2, Chance.coinToss() ? 0 : 10);
    private final BlockingTask task = new BlockingTask();
    private final AtomicInteger finished = new AtomicInteger();
    private volatile Future<?> retiringWorkersTask;
    private volatile int runningAtOnce;

    @Actor
    public void startWorkerAndSubmit() {
        retiringWorkersTask = pool.submit(Jitter::delay);
        submitAsTheWorkerRetires();
    }

    @Actor
    public void submit() {
        submitAsTheWorkerRetires();
    }

    @Arbiter
    public void observe(LLL_Result result) {
        result.r1 = task.accepted();
        result.r2 = runningAtOnce;
        result.r3 = Pools.awaitTermination(pool);
    }

    private void submitAsTheWorkerRetires() {
        Patience.await(() -> retiringWorkersTask != null && retiringWorkersTask.isDone());
        Jitter.delay();
        task.offerTo(pool);
        if (finished.incrementAndGet() == 2) {
            runningAtOnce = task.awaitStarted(task.accepted());
            task.release();
            pool.shutdown();
        }
    }
}
