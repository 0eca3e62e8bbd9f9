package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** A timer that races with {@code shutdown} runs, is rejected or is cancelled, and the scheduler terminates. */
@JCStressTest
@Outcome(id = "(DUE|NEAR), ran, terminated", expect = ACCEPTABLE, desc = "Accepted in time.")
@Outcome(
        id = "FAR, cancelled, terminated",
        expect = ACCEPTABLE,
        desc = "Accepted in time, and dropped as the policy says.")
@Outcome(id = "\\w+, rejected, terminated", expect = ACCEPTABLE, desc = "Too late.")
@Outcome(expect = FORBIDDEN, desc = "No fate, two fates, or no termination.")
@State
public class ScheduleAgainstShutdown {
    private final Distance distance = Distance.any();
    private final HeddleScheduledExecutor pool = Pools.scheduler();
    private final CountingTask task = new CountingTask();
    private final StartLine startLine = new StartLine();

    @Actor
    public void schedule() {
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(distance != Distance.FAR);
        if (Chance.coinToss()) {
            Pools.startWorker(pool);
        }
        startLine.await();
        task.scheduleOn(pool, distance.delay());
    }

    @Actor
    public void shutdown() {
        startLine.await();
        pool.shutdown();
    }

    @Arbiter
    public void observe(LLL_Result result) {
        result.r1 = distance.name();
        result.r3 = Pools.awaitTermination(pool);
        result.r2 = task.fates();
    }
}
