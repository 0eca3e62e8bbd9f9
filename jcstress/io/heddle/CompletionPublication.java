package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.concurrent.LinkedBlockingDeque;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Whoever sees a task counted as completed sees the plain writes that it made. */
@JCStressTest
@Outcome(id = "seen", expect = ACCEPTABLE, desc = "Every task that was counted had left its mark.")
@Outcome(expect = FORBIDDEN, desc = "The count was seen before a task's write, or the tasks did not finish.")
@State
public class CompletionPublication {
    private static final int TASKS = 64;

    /** Each mark has a cache line to itself, so that writing it is slow. */
    private static final int SPACING = 32;

    /** A worker goes straight on to the next task in a {@link HeddleQueue}, and becomes idle first in a deque. */
    private final HeddleExecutor pool =
            Pools.create(1, 1, Chance.coinToss() ? new HeddleQueue<>() : new LinkedBlockingDeque<>());

    private final int[] marks = new int[TASKS * SPACING];

    /** The worker inherits this actor's processor. Each task submits the next. */
    @Actor
    public void submit() {
        pool.execute(() -> mark(0));
    }

    private void mark(int task) {
        if (task + 1 < TASKS) {
            pool.execute(() -> mark(task + 1));
        }
        marks[task * SPACING] = 1;
    }

    @Actor
    public void observe(L_Result result) {
        result.r1 = "seen";
        boolean finished = Patience.await(() -> {
            int completed = (int) pool.getCompletedTaskCount();
            if (completed > TASKS || (completed > 0 && marks[(completed - 1) * SPACING] == 0)) {
                result.r1 = "counted before its write";
            }
            return completed >= TASKS;
        });
        if (!finished) {
            result.r1 = "unfinished";
        }
        pool.shutdown();
    }
}
