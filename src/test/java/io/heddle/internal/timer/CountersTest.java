package io.heddle.internal.timer;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.OnBothClasses;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.Subject;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** The counters and the description that a scheduler inherits. */
class CountersTest extends SchedulerFixture {
    @OnBothClasses
    void theTaskCountIsCompletedPlusActivePlusPending(Subject subject) {
        var scheduler = withThreeCompletedOneRunningAndTwoPending(subject);

        assertThat(scheduler.getCompletedTaskCount()).isEqualTo(3);
        assertThat(scheduler.getActiveCount()).isOne();
        assertThat(scheduler.getTaskCount()).isEqualTo(6);
    }

    @OnBothClasses
    void terminationLeavesOnlyTheCompletedCountAndTheLargestSize(Subject subject) {
        var scheduler = withThreeCompletedOneRunningAndTwoPending(subject);

        scheduler.shutdownNow();
        awaitTermination(scheduler);

        assertThat(scheduler.getPoolSize()).isZero();
        assertThat(scheduler.getActiveCount()).isZero();
        assertThat(scheduler.getCompletedTaskCount()).isEqualTo(4);
        assertThat(scheduler.getTaskCount()).isEqualTo(4);
        assertThat(scheduler.getLargestPoolSize()).isOne();
    }

    @OnBothClasses
    void eachRunOfASeriesCountsAsATask(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        List<Long> completed = new CopyOnWriteArrayList<>();

        scheduler.scheduleAtFixedRate(() -> completed.add(scheduler.getCompletedTaskCount()), 0, 1, MILLISECONDS);
        eventually("three runs", () -> completed.size() >= 3);
        shutDownAndAwait(scheduler);

        assertThat(completed).startsWith(0L, 1L, 2L);
    }

    @OnBothClasses
    void theDescriptionGivesTheStateAndTheCounts(Subject subject) {
        var scheduler = withThreeCompletedOneRunningAndTwoPending(subject);
        String name = subject.schedulerClass().getName() + "@" + Integer.toHexString(scheduler.hashCode());
        String busy = "pool size = 1, active threads = 1, queued tasks = 2, completed tasks = 3]";

        assertThat(scheduler).hasToString(name + "[Running, " + busy);
        scheduler.shutdown();
        assertThat(scheduler).hasToString(name + "[Shutting down, " + busy);
        scheduler.shutdownNow();
        awaitTermination(scheduler);
        awaitDescriptionSettled(subject);
        assertThat(scheduler)
                .hasToString(name
                        + "[Terminated, pool size = 0, active threads = 0, queued tasks = 0, completed tasks = 4]");
    }

    private ScheduledThreadPoolExecutor withThreeCompletedOneRunningAndTwoPending(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        scheduler.execute(NOTHING);
        scheduler.submit(failing(new IOException("planted: the task fails")));
        scheduler.schedule(NOTHING, 1, MILLISECONDS);
        awaitCompleted(scheduler, 3);
        occupy(scheduler);
        scheduler.execute(NOTHING);
        farTimer(scheduler);
        return scheduler;
    }
}
