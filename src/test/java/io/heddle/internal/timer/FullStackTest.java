package io.heddle.internal.timer;

import static io.heddle.testing.Subject.HEDDLE;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.Gate;
import io.heddle.testing.SchedulerFixture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A call on a nearly full stack fails whole or succeeds whole, at every depth in turn. */
@ParameterizedClass(name = "decorated {0}")
@ValueSource(booleans = {false, true})
class FullStackTest extends SchedulerFixture {
    private static final int CALLS = 300;

    private final ScheduledThreadPoolExecutor scheduler;
    private final Gate gate;
    private final ScheduledFuture<?>[] timers = new ScheduledFuture<?>[CALLS];
    private int succeeded;
    private int overflowed;

    FullStackTest(boolean decorated) {
        scheduler = scheduler(HEDDLE, 1).decorated(decorated).build();
        scheduler.setRemoveOnCancelPolicy(true);
        gate = occupy(scheduler);
    }

    @ParameterizedTest(name = "{0} hours")
    @ValueSource(ints = {0, 1})
    void scheduleAndCancel(int hours) {
        scheduler.schedule(NOTHING, hours, HOURS).cancel(false);

        atEveryDepth(() -> timers[succeeded] = scheduler.schedule(NOTHING, hours, HOURS));
        assertThat(queued(scheduler)).containsExactlyInAnyOrder((Object[]) timers);

        atEveryDepth(() -> timers[succeeded].cancel(false));
        assertThat(queued(scheduler)).isEmpty();
        assertThat(scheduler.getQueue().size()).isZero();

        gate.open();
        assertThat(resultOf(scheduler.submit(() -> "ran"))).isEqualTo("ran");
    }

    private void atEveryDepth(Runnable call) {
        succeeded = 0;
        overflowed = 0;
        var descent = new FutureTask<>(() -> descend(call), null);
        new Thread(null, descent, "deep", 256 * 1024).start();
        resultOf(descent);
        assertThat(succeeded).isEqualTo(CALLS);
        assertThat(overflowed).isPositive();
    }

    @SuppressWarnings("InfiniteRecursion") // It ends at the end of the stack.
    private void descend(Runnable call) {
        try {
            descend(call);
        } catch (StackOverflowError bottom) {
            // The calls begin here, on the way back up.
        }
        if (succeeded < CALLS) {
            try {
                call.run();
                succeeded++;
            } catch (StackOverflowError whole) {
                overflowed++;
            }
        }
    }
}
