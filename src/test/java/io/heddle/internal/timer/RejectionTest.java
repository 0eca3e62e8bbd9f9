package io.heddle.internal.timer;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.OnBothClasses;
import io.heddle.testing.Probe;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Submissions after shutdown go to the handler. */
class RejectionTest extends SchedulerFixture {
    @OnBothClasses
    void byDefaultEveryFormIsRefused(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        var pending = farTimer(scheduler);
        scheduler.shutdown();
        List<ThrowingCallable> calls = new ArrayList<>(List.of(
                () -> scheduler.execute(NOTHING),
                () -> scheduler.submit(NOTHING),
                () -> scheduler.invokeAll(List.of(() -> 1)),
                () -> scheduler.invokeAny(List.of(() -> 1))));
        Stream.of(Form.values()).forEach(form -> calls.add(() -> form.schedule(scheduler, NOTHING, 1, HOURS)));

        for (ThrowingCallable call : calls) {
            assertThatThrownBy(call)
                    .isInstanceOf(RejectedExecutionException.class)
                    .hasMessageStartingWith("Task ")
                    .hasMessageContaining(
                            " rejected from " + scheduler.getClass().getName());
        }
        assertThat(queued(scheduler)).containsExactly(pending);
    }

    @OnBothClasses
    void aCustomHandlerGetsTheReturnedFutureAndTheSchedulerOnce(Subject subject) {
        for (boolean decorated : List.of(false, true)) {
            var scheduler = scheduler(subject, 1).decorated(decorated).build();
            List<Object> seen = new ArrayList<>();
            scheduler.setRejectedExecutionHandler((task, pool) -> seen.addAll(List.of(task, pool)));
            scheduler.shutdownNow();

            for (Form form : Form.values()) {
                seen.clear();
                var timer = form.schedule(scheduler, NOTHING, 1, HOURS);

                assertThat(seen).containsExactly(timer, scheduler);
                assertThat(timer.isDone()).isFalse();
            }
        }
    }

    @OnBothClasses
    void theOtherStockPoliciesDropTheTaskAndLeaveTheQueueAlone(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        Gate gate = occupy(scheduler);
        var accepted = scheduler.submit(() -> "ran");
        scheduler.shutdown();
        var dropped = new Probe();

        for (var policy : List.of(new DiscardPolicy(), new DiscardOldestPolicy(), new CallerRunsPolicy())) {
            scheduler.setRejectedExecutionHandler(policy);
            scheduler.execute(dropped);
        }
        gate.open();

        awaitTermination(scheduler);
        assertThat(resultOf(accepted)).isEqualTo("ran");
        assertThat(dropped.runs()).isZero();
        assertThat(scheduler.getTaskCount()).isEqualTo(2);
    }
}
