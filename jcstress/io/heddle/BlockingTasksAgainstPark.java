package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** Two tasks that wait for each other get a worker each: the wake-up for one does not swallow that for the other. */
@JCStressTest
@Outcome(id = "true, true, terminated", expect = ACCEPTABLE, desc = "Both ran at once.")
@Outcome(expect = FORBIDDEN, desc = "A task stayed in the queue beside an idle worker.")
@State
public class BlockingTasksAgainstPark {
    private final HeddleExecutor pool = Pools.fixed(2);
    private final StartLine startLine = new StartLine();
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicInteger finished = new AtomicInteger();

    @Actor
    public void first(LLL_Result result) {
        result.r1 = startWorkerThenMeet();
    }

    @Actor
    public void second(LLL_Result result) {
        result.r2 = startWorkerThenMeet();
    }

    @Arbiter
    public void observe(LLL_Result result) {
        result.r3 = Pools.awaitTermination(pool);
    }

    private boolean startWorkerThenMeet() {
        CountingTask starter = new CountingTask();
        pool.execute(starter);
        starter.awaitRun();
        startLine.await();

        AtomicBoolean met = new AtomicBoolean();
        pool.execute(() -> {
            running.incrementAndGet();
            met.set(Patience.await(() -> running.get() == 2));
        });
        boolean metInTime = Patience.await(met::get);
        if (finished.incrementAndGet() == 2) {
            pool.shutdown();
        }
        return metInTime;
    }
}
