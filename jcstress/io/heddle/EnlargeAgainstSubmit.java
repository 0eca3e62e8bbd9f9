package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** A task that is submitted as a busy pool of one is resized to two gets the second thread, whichever comes first. */
@JCStressTest
@Outcome(id = "(builder|constructor), 2, terminated", expect = ACCEPTABLE, desc = "One side started the thread.")
@Outcome(expect = FORBIDDEN, desc = "Each side left it to the other, and the task was stranded.")
@State
public class EnlargeAgainstSubmit {
    private final boolean growsFirst = Chance.coinToss();
    private final HeddleExecutor pool = growsFirst ? Pools.growingFirst(1, 1, 10) : Pools.fixed(1);
    private final BlockingTask task = new BlockingTask();
    private final StartLine startLine = new StartLine();

    @Actor
    public void submit(LLL_Result result) {
        task.offerTo(pool);
        task.awaitStarted(1);
        startLine.await();
        task.offerTo(pool);
        result.r2 = task.awaitStarted(2);
        task.release();
        pool.shutdown();
    }

    @Actor
    public void resize() {
        startLine.await();
        pool.resize(growsFirst ? 1 : 2, 2);
    }

    @Arbiter
    public void observe(LLL_Result result) {
        result.r1 = growsFirst ? "builder" : "constructor";
        result.r3 = Pools.awaitTermination(pool);
    }
}
