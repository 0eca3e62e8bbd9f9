package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** A timer that races with {@code shutdownNow} has exactly one fate, and the scheduler terminates. */
@JCStressTest
@Outcome(id = "(DUE|NEAR), ran, terminated", expect = ACCEPTABLE, desc = "A worker had started it.")
@Outcome(
        id = "(DUE|NEAR), cancelled, terminated",
        expect = ACCEPTABLE,
        desc = "A worker had taken it, but not started it.")
@Outcome(id = "\\w+, handed back, terminated", expect = ACCEPTABLE, desc = "It was in the queue.")
@Outcome(id = "\\w+, rejected, terminated", expect = ACCEPTABLE, desc = "Too late.")
@Outcome(expect = FORBIDDEN, desc = "No fate, two fates, or no termination.")
@State
public class ScheduleAgainstShutdownNow {
    private final Distance distance = Distance.any();
    private final HeddleScheduledExecutor pool = Pools.scheduler();
    private final CountingTask task = new CountingTask();
    private final StartLine startLine = new StartLine();
    private List<Runnable> handedBack;

    @Actor
    public void schedule() {
        if (Chance.coinToss()) {
            Pools.startWorker(pool);
        }
        startLine.await();
        task.scheduleOn(pool, distance.delay());
    }

    @Actor
    public void shutdownNow() {
        startLine.await();
        handedBack = pool.shutdownNow();
    }

    @Arbiter
    public void observe(LLL_Result result) {
        result.r1 = distance.name();
        result.r3 = Pools.awaitTermination(pool);
        result.r2 = task.fates(handedBack);
    }
}
