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

/** A task that races with {@code shutdownNow} runs, is rejected or is handed back, and the pool terminates. */
@JCStressTest
@Outcome(id = "\\w+, ran, terminated", expect = ACCEPTABLE, desc = "A worker had it already.")
@Outcome(id = "\\w+, handed back, terminated", expect = ACCEPTABLE, desc = "It was in the queue.")
@Outcome(id = "\\w+, rejected, terminated", expect = ACCEPTABLE, desc = "Too late.")
@Outcome(expect = FORBIDDEN, desc = "No fate, two fates, or no termination.")
@State
public class ExecuteAgainstShutdownNow {
    private final Route route = Route.any();
    private final HeddleExecutor pool = route.newPool();
    private final CountingTask task = new CountingTask();
    private final StartLine startLine = new StartLine();
    private List<Runnable> handedBack;

    @Actor
    public void execute() {
        route.prepare(pool);
        startLine.await();
        task.offerTo(pool);
    }

    @Actor
    public void shutdownNow() {
        startLine.await();
        handedBack = pool.shutdownNow();
    }

    @Arbiter
    public void observe(LLL_Result result) {
        result.r1 = route.name();
        result.r3 = Pools.awaitTermination(pool);
        result.r2 = task.fates(handedBack);
    }
}
