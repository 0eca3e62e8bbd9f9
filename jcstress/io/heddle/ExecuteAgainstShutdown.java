package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** A task that races with {@code shutdown} either runs or is rejected, and the pool terminates. */
@JCStressTest
@Outcome(id = "\\w+, ran, terminated", expect = ACCEPTABLE, desc = "Accepted in time.")
@Outcome(id = "\\w+, rejected, terminated", expect = ACCEPTABLE, desc = "Too late.")
@Outcome(expect = FORBIDDEN, desc = "No fate, two fates, or no termination.")
@State
public class ExecuteAgainstShutdown {
    private final Route route = Route.any();
    private final HeddleExecutor pool = route.newPool();
    private final CountingTask task = new CountingTask();
    private final StartLine startLine = new StartLine();

    @Actor
    public void execute() {
        route.prepare(pool);
        startLine.await();
        task.offerTo(pool);
    }

    @Actor
    public void shutdown() {
        startLine.await();
        pool.shutdown();
    }

    @Arbiter
    public void observe(LLL_Result result) {
        result.r1 = route.name();
        result.r3 = Pools.awaitTermination(pool);
        result.r2 = task.fates();
    }
}
