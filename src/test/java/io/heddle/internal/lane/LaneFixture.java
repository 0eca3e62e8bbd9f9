package io.heddle.internal.lane;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.PATIENCE;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.heddle.HeddleExecutor;
import io.heddle.Lane;
import io.heddle.testing.Caller;
import io.heddle.testing.builder.BuilderFixture;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** A base for tests of lanes, whose tasks note the order in which they run. */
abstract class LaneFixture extends BuilderFixture {
    /** A pool keeps its tasks in one of two ways, and a lane must behave alike in both. */
    enum Mode {
        UNSORTED,
        SORTED
    }

    final List<String> ran = new CopyOnWriteArrayList<>();

    final Runnable noting(String name) {
        return () -> ran.add(name);
    }

    /** Returns the lane of a pool that has no tasks yet. */
    static Lane laneOf(HeddleExecutor pool, Mode mode) {
        if (mode == Mode.SORTED) {
            resultOf(pool.lane().priority(1).run(NOTHING));
            awaitIdle(pool);
        }
        return pool.lane();
    }

    static void awaitIdle(HeddleExecutor pool) {
        try {
            assertThat(pool.awaitIdle(PATIENCE)).as("%s is idle", pool).isTrue();
        } catch (InterruptedException interrupt) {
            throw new AssertionError(interrupt);
        }
    }

    /** Returns what the future has failed with. */
    static Throwable failureOf(Future<?> future) {
        Throwable thrown = catchThrowable(() -> resultOf(future));
        assertThat(thrown).isInstanceOf(ExecutionException.class);
        return thrown.getCause();
    }

    final Caller<Object> blockedIn(Runnable submission) {
        Caller<Object> caller = cleanup.runInBackground(submission);
        awaitParked(caller.thread());
        return caller;
    }
}
