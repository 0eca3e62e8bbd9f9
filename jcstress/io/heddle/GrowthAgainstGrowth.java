package io.heddle;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLLL_Result;

/**
 * Two submitters each give two blocking tasks to a pool that grows first. It accepts exactly as many as it has room
 * for, and none of them waits while it could grow.
 */
@JCStressTest
@Outcome(id = "ROOM_TO_GROW, 4, 4, terminated", expect = ACCEPTABLE, desc = "Each task got a thread.")
@Outcome(id = "NO_QUEUE, 3, 3, terminated", expect = ACCEPTABLE, desc = "Three got a thread, and one was refused.")
@Outcome(id = "SHORT_QUEUE, 3, 2, terminated", expect = ACCEPTABLE, desc = "Two got a thread, and one waited.")
@Outcome(expect = FORBIDDEN, desc = "Too many or too few were accepted, or one waited while the pool could grow.")
@State
public class GrowthAgainstGrowth {
    private enum Shape {
        ROOM_TO_GROW(5, 10),
        NO_QUEUE(3, 0),
        SHORT_QUEUE(2, 1);

        final int maximum;
        final int capacity;

        Shape(int maximum, int capacity) {
            this.maximum = maximum;
            this.capacity = capacity;
        }
    }

    private final Shape shape = Chance.oneOf(Shape.values());
    private final HeddleExecutor pool = Pools.growingFirst(0, shape.maximum, shape.capacity);
    private final BlockingTask task = new BlockingTask();
    private final StartLine startLine = new StartLine();
    private final AtomicInteger finished = new AtomicInteger();
    private volatile int runningAtOnce;

    @Actor
    public void first() {
        submitTwice();
    }

    @Actor
    public void second() {
        submitTwice();
    }

    @Arbiter
    public void observe(LLLL_Result result) {
        result.r1 = shape.name();
        result.r2 = task.accepted();
        result.r3 = runningAtOnce;
        result.r4 = Pools.awaitTermination(pool);
    }

    private void submitTwice() {
        startLine.await();
        task.offerTo(pool);
        task.offerTo(pool);
        if (finished.incrementAndGet() == 2) {
            runningAtOnce = task.awaitStarted(Math.min(task.accepted(), shape.maximum));
            task.release();
            pool.shutdown();
        }
    }
}
