package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.time.Duration;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLLL_Result;

/** A timer cancelled as the worker reaches it runs at most once, and the timer behind it is not disturbed. */
@JCStressTest
@Outcome(id = "true, cancelled, ran, terminated", expect = ACCEPTABLE, desc = "Cancelled in time.")
@Outcome(id = "true, ran and cancelled, ran, terminated", expect = ACCEPTABLE, desc = "Cancelled while it ran.")
@Outcome(id = "false, ran, ran, terminated", expect = ACCEPTABLE, desc = "Too late.")
@Outcome(expect = FORBIDDEN, desc = "A timer was lost or ran twice, cancel's answer was wrong, or no termination.")
@State
public class CancelAgainstFire {
    private final HeddleScheduledExecutor pool = Pools.scheduler();
    private final StartLine startLine = new StartLine();
    private final CountingTask target = new CountingTask();
    private final CountingTask behind = new CountingTask();
    private volatile boolean scheduled;
    private volatile boolean finished;

    /** Stays until the end, so that it does not start the next sample's worker on the processor that this one needs. */
    @Actor
    public void schedule() {
        pool.setRemoveOnCancelPolicy(Chance.coinToss());
        Duration delay = (Chance.coinToss() ? Distance.DUE : Distance.NEAR).delay();
        pool.execute(this::lineUp);
        target.scheduleOn(pool, delay);
        behind.scheduleOn(pool, delay);
        scheduled = true;
        Patience.await(() -> finished);
        pool.shutdown();
    }

    @Actor
    public void cancel(LLLL_Result result) {
        lineUp();
        result.r1 = target.cancel();
        behind.awaitRun();
        result.r3 = behind.fates();
        finished = true;
    }

    @Arbiter
    public void observe(LLLL_Result result) {
        result.r4 = Pools.awaitTermination(pool);
        result.r2 = target.fates();
    }

    /** Releases the worker and the cancelling actor together, once both timers are in the queue. */
    private void lineUp() {
        Patience.await(() -> scheduled);
        startLine.await();
    }
}
