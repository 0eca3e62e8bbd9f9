package io.heddle.internal.timer;

import static io.heddle.testing.Subject.HEDDLE;
import static io.heddle.testing.Subject.JDK;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitCompleted;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.ShowsJdkFault;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** With remove-on-cancel off, a few cancelled timers stay in the queue and the rest leave at once. */
class DeadEntriesTest extends SchedulerFixture {
    private static final int MOST_DEAD = 512;

    @ShowsJdkFault
    void theJdkRetainsEveryCancelledTimer() {
        var scheduler = scheduler(JDK, 1).build();

        scheduleAndCancel(scheduler, 10_000, HOURS.toNanos(1));

        assertThat(scheduler.getQueue().size()).isEqualTo(10_000);
    }

    @ParameterizedTest(name = "decorated {0}")
    @ValueSource(booleans = {false, true})
    void onlyTheFirstFewStayAndLiveTimersAreUntouched(boolean decorated) {
        var scheduler = scheduler(HEDDLE, 1).decorated(decorated).build();
        List<Object> live =
                Stream.<Object>generate(() -> farTimer(scheduler)).limit(100).toList();

        scheduleAndCancel(scheduler, 10_000, HOURS.toNanos(1));

        assertThat(scheduler.getRemoveOnCancelPolicy()).isFalse();
        assertThat(queued(scheduler)).hasSize(live.size() + MOST_DEAD).containsAll(live);
        assertThat(scheduler.getTaskCount()).isEqualTo(live.size() + MOST_DEAD);
    }

    @Test
    void dueTimersBehindABusyWorkerAreBoundedToo() {
        var scheduler = scheduler(HEDDLE, 1).build();
        occupy(scheduler);

        scheduleAndCancel(scheduler, 2_000, 0);

        assertThat(scheduler.getQueue().size()).isEqualTo(MOST_DEAD);
    }

    @Test
    void theBoundHoldsWhenSeveralThreadsCancelTheSameTimers() {
        var scheduler = scheduler(HEDDLE, 1).build();
        List<Future<?>> timers = Stream.<Future<?>>generate(() -> farTimer(scheduler))
                .limit(5_000)
                .toList();

        Stream.generate(() -> cleanup.runInBackground(() -> timers.forEach(timer -> timer.cancel(false))))
                .limit(4)
                .toList()
                .forEach(Caller::result);

        assertThat(scheduler.getQueue().size()).isEqualTo(MOST_DEAD);
    }

    @ParameterizedTest
    @EnumSource
    void deadEntriesThatAreRemovedMakeRoomForOthers(Removal removal) {
        var scheduler = scheduler(HEDDLE, 1).build();
        scheduleAndCancel(scheduler, 600, HOURS.toNanos(1));
        removal.emptyTheQueueOf(scheduler);
        assertThat(queued(scheduler)).isEmpty();

        scheduleAndCancel(scheduler, 600, HOURS.toNanos(1));

        assertThat(scheduler.getQueue().size()).isEqualTo(MOST_DEAD);
    }

    @ParameterizedTest(name = "decorated {0}")
    @ValueSource(booleans = {false, true})
    void deadEntriesThatFallDueMakeRoomForOthers(boolean decorated) {
        var scheduler = scheduler(HEDDLE, 1).decorated(decorated).build();
        Gate gate = occupy(scheduler);
        scheduleAndCancel(scheduler, 600, MILLISECONDS.toNanos(20));
        gate.open();
        awaitCompleted(scheduler, MOST_DEAD + 1);

        scheduleAndCancel(scheduler, 600, HOURS.toNanos(1));

        assertThat(scheduler.getQueue().size()).isEqualTo(MOST_DEAD);
    }

    @Test
    void timersCancelledOutsideTheQueueTakeNoRoom() {
        var scheduler = scheduler(HEDDLE, 1).build();
        for (int i = 0; i < 600; i++) {
            var timer = farTimer(scheduler);
            scheduler.remove((Runnable) timer);
            timer.cancel(false);
        }

        scheduleAndCancel(scheduler, 600, HOURS.toNanos(1));

        assertThat(scheduler.getQueue().size()).isEqualTo(MOST_DEAD);
    }

    private static void scheduleAndCancel(ScheduledExecutorService scheduler, int count, long delayNanos) {
        List<Form> forms = List.of(Form.values());
        for (int i = 0; i < count; i++) {
            forms.get(i % forms.size())
                    .schedule(scheduler, NOTHING, delayNanos, NANOSECONDS)
                    .cancel(false);
        }
    }
}
