package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLLL_Result;

/** A periodic task cancelled as its run ends is not left in the queue, and starts no further run but one under way. */
@JCStressTest
@Outcome(id = "\\w+, removed, 0, terminated", expect = ACCEPTABLE, desc = "No run came after the cancellation.")
@Outcome(id = "(DUE|NEAR), removed, 1, terminated", expect = ACCEPTABLE, desc = "The next run was under way.")
@Outcome(expect = FORBIDDEN, desc = "It never ran, stayed in the queue or ran on, or no termination.")
@State
public class CancelAgainstRequeue {
    private final Distance distance = Distance.any();
    private final HeddleScheduledExecutor pool = Pools.scheduler();
    private final CountingTask task = new CountingTask();
    private volatile Future<?> series;
    private volatile boolean finished;
    private int runsWhenCancelled;

    /** Stays until the end, so that it does not start the next sample's worker on the processor that this one needs. */
    @Actor
    public void schedule() {
        pool.setRemoveOnCancelPolicy(true);
        long period = Math.max(1, distance.delay().toNanos());
        series = Chance.coinToss()
                ? pool.scheduleAtFixedRate(this::runOncePublished, 0, period, TimeUnit.NANOSECONDS)
                : pool.scheduleWithFixedDelay(this::runOncePublished, 0, period, TimeUnit.NANOSECONDS);
        Patience.await(() -> finished);
        pool.shutdown();
    }

    @Actor
    public void cancel(LLLL_Result result) {
        result.r2 = task.awaitRun() && series != null ? cancelAndAwaitRemoval() : "never ran";
        finished = true;
    }

    @Arbiter
    public void observe(LLLL_Result result) {
        result.r1 = distance.name();
        result.r4 = Pools.awaitTermination(pool);
        result.r3 = task.runs() - runsWhenCancelled;
    }

    private void runOncePublished() {
        Patience.await(() -> series != null);
        task.run();
    }

    /** Looks before the shutdown, which would sweep a cancelled task out of the queue. */
    private String cancelAndAwaitRemoval() {
        Jitter.delay();
        series.cancel(false);
        runsWhenCancelled = task.runs();
        // A run counts as completed only after the task has been queued again.
        boolean removed = Patience.await(() ->
                pool.getCompletedTaskCount() >= task.runs() && pool.getQueue().isEmpty());
        return removed ? "removed" : "left in the queue";
    }
}
