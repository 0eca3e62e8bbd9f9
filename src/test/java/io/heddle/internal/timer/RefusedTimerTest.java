package io.heddle.internal.timer;

import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.heddle.HeddleScheduledExecutor;
import io.heddle.Rejections;
import io.heddle.testing.Probe;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A builder's scheduler refuses a timer if it cannot start a thread. No policy may then run the timer early. */
class RefusedTimerTest {
    private final Probe task = new Probe();

    static Stream<RejectedExecutionHandler> policiesThatRunTheTask() {
        return Stream.of(new CallerRunsPolicy(), new DiscardOldestPolicy(), Rejections.blockFor(Duration.ofHours(1)));
    }

    @ParameterizedTest
    @MethodSource("policiesThatRunTheTask")
    void aTimerThatIsNotDueIsRejected(RejectedExecutionHandler policy) {
        var scheduler = whoseFirstThreadFails(policy);

        Throwable thrown = catchThrowable(() -> scheduler.schedule(task, 1, HOURS));

        scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        shutDownAndAwait(scheduler);
        assertThat(task.runs()).isZero();
        assertThat(thrown).isInstanceOf(RejectedExecutionException.class);
    }

    @ParameterizedTest
    @MethodSource("policiesThatRunTheTask")
    void aTaskThatIsDueStillRuns(RejectedExecutionHandler policy) {
        var scheduler = whoseFirstThreadFails(policy);

        scheduler.execute(task);

        shutDownAndAwait(scheduler);
        assertThat(task.runs()).isOne();
    }

    private static HeddleScheduledExecutor whoseFirstThreadFails(RejectedExecutionHandler policy) {
        var failed = new AtomicBoolean();
        var scheduler = HeddleScheduledExecutor.builder("refusing")
                .threads(1)
                .threadFactory(worker -> failed.getAndSet(true) ? new Thread(worker) : null)
                .build();
        scheduler.setRejectedExecutionHandler(policy);
        return scheduler;
    }
}
