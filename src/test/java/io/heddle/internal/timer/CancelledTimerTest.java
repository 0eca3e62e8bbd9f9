package io.heddle.internal.timer;

import static io.heddle.testing.Tasks.NOTHING;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.builder.BuilderFixture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.junit.jupiter.api.Test;

/** A scheduler from the builder lets go of a timer as soon as it is cancelled. */
class CancelledTimerTest extends BuilderFixture {
    private static void scheduleAndCancelThree(ScheduledExecutorService scheduler) {
        scheduler.schedule(NOTHING, 1, HOURS).cancel(false);
        scheduler.scheduleAtFixedRate(NOTHING, 1, 1, HOURS).cancel(false);
        scheduler.scheduleWithFixedDelay(NOTHING, 1, 1, HOURS).cancel(true);
    }

    @ShowsJdkFault
    void theJdkKeepsThemUntilTheyAreDue() {
        var scheduler = cleanup.manage(new ScheduledThreadPoolExecutor(1, threads));
        occupy(scheduler);

        scheduleAndCancelThree(scheduler);

        assertThat(scheduler.getQueue()).hasSize(3);
    }

    @Test
    void theyLeaveTheQueueAtOnce() {
        var scheduler = scheduler(options -> options.threads(1));
        occupy(scheduler);
        var live = (Runnable) scheduler.schedule(NOTHING, 1, HOURS);

        scheduleAndCancelThree(scheduler);

        assertThat(scheduler.getQueue()).containsExactly(live);
        assertThat(scheduler.getRemoveOnCancelPolicy()).isTrue();
    }
}
