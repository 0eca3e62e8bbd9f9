package io.heddle.internal.timer;

import static io.heddle.testing.Subject.HEDDLE;
import static io.heddle.testing.Subject.JDK;
import static io.heddle.testing.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** A future given to {@code execute} sits inside the queue's entry, and is released when that entry is cancelled. */
@ParameterizedClass(name = "decorated {0}")
@ValueSource(booleans = {false, true})
class InnerFutureTest extends SchedulerFixture {
    private final FutureTask<String> inner = new FutureTask<>(() -> "result");
    private final boolean decorated;

    InnerFutureTest(boolean decorated) {
        this.decorated = decorated;
    }

    @ShowsJdkFault
    void theJdkLeavesTheInnerFuturePending() {
        var scheduler = busy(JDK);
        scheduler.execute(inner);

        cancelEntries(scheduler, 1);

        assertThat(inner.isDone()).isFalse();
    }

    @Test
    void cancellingTheEntryCancelsTheInnerFuture() {
        var scheduler = busy(HEDDLE);
        scheduler.execute(inner);

        cancelEntries(scheduler, 1);

        assertThat(inner.isCancelled()).isTrue();
    }

    @Test
    void shutdownNowLeavesTheInnerFuturePendingUntilItsEntryIsRun() {
        var scheduler = busy(HEDDLE);
        scheduler.execute(inner);

        List<Runnable> returned = scheduler.shutdownNow();
        assertThat(inner.isDone()).isFalse();
        returned.forEach(Runnable::run);

        assertThat(inner.isCancelled()).isTrue();
    }

    @Test
    void invokeAllReturnsWhenItsEntriesAreCancelled() {
        var scheduler = busy(HEDDLE);
        var caller = cleanup.inBackground(() -> scheduler.<Integer>invokeAll(List.of(() -> 1, () -> 2)));

        cancelEntries(scheduler, 2);

        assertThat(caller.result()).hasSize(2).allMatch(Future::isCancelled);
    }

    @Test
    void invokeAnyFailsWhenItsEntriesAreCancelled() {
        var scheduler = busy(HEDDLE);
        var caller = cleanup.inBackground(() -> scheduler.<Integer>invokeAny(List.of(() -> 1, () -> 2)));

        cancelEntries(scheduler, 2);

        assertThat(caller.thrown()).isInstanceOf(ExecutionException.class);
    }

    @Test
    void aCompletionServicesWrapperIsLeftAlone() {
        var scheduler = busy(HEDDLE);
        var service = new ExecutorCompletionService<Integer>(scheduler);
        service.submit(() -> 1);

        cancelEntries(scheduler, 1);

        assertThat(service.poll()).isNull();
    }

    @Test
    void aSubclassOfAStockPolicyMayKeepTheEntry() {
        var scheduler = busy(HEDDLE);
        scheduler.shutdown();

        for (var policy : List.of(new DiscardPolicy() {}, new DiscardOldestPolicy() {}, new CallerRunsPolicy() {})) {
            scheduler.setRejectedExecutionHandler(policy);
            scheduler.execute(inner);

            assertThat(inner.isDone()).isFalse();
            assertThat(farTimer(scheduler).isDone()).isFalse();
        }
    }

    private ScheduledThreadPoolExecutor busy(Subject subject) {
        var scheduler = scheduler(subject, 1).decorated(decorated).build();
        occupy(scheduler);
        return scheduler;
    }

    private static void cancelEntries(ThreadPoolExecutor scheduler, int count) {
        eventually(() -> assertThat(queued(scheduler)).hasSize(count));
        queued(scheduler).forEach(entry -> ((Future<?>) entry).cancel(false));
    }
}
