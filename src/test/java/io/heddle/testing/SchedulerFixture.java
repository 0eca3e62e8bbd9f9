package io.heddle.testing;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.eventually;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.concurrent.Delayed;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** A base for tests of a scheduler: every one that it makes uses {@link #threads} and is stopped after the test. */
public abstract class SchedulerFixture extends PoolFixture {
    /** Both classes, each with and without decoration, for a {@code MethodSource}. */
    protected static Stream<Arguments> plainAndDecorated() {
        return Stream.of(Subject.JDK, Subject.HEDDLE)
                .flatMap(subject -> Stream.of(arguments(subject, false), arguments(subject, true)));
    }

    protected final SchedulerRecipe scheduler(Subject subject, int core) {
        return new SchedulerRecipe(subject, core, threads, cleanup);
    }

    /** Schedules a timer that will not be due while the test runs. */
    protected static ScheduledFuture<?> farTimer(ScheduledExecutorService scheduler) {
        return scheduler.schedule(NOTHING, 1, HOURS);
    }

    /** The queue's entries, in a type that lets assertions compare them with futures. */
    protected static List<Object> queued(ThreadPoolExecutor scheduler) {
        return List.of(scheduler.getQueue().toArray());
    }

    protected static void awaitDue(Delayed timer) {
        eventually("the timer is due", () -> timer.getDelay(NANOSECONDS) <= 0);
    }
}
