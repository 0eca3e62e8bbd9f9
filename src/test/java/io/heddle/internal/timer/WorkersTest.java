package io.heddle.internal.timer;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.awaitDeath;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.awaitPoolSize;
import static io.heddle.testing.Waits.diesWithin;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.OnBothClasses;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.Subject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;

/** When a scheduler starts and retires its threads. */
class WorkersTest extends SchedulerFixture {
    @OnBothClasses
    void theMaximumIsUnboundedAndTheKeepAliveTenMilliseconds(Subject subject) {
        var scheduler = scheduler(subject, 2).build();

        assertThat(scheduler.getMaximumPoolSize()).isEqualTo(Integer.MAX_VALUE);
        assertThat(scheduler.getKeepAliveTime(MICROSECONDS)).isEqualTo(10_000);
        assertThat(scheduler.allowsCoreThreadTimeOut()).isFalse();
    }

    @OnBothClasses
    void eachScheduleStartsOneThreadWhileBelowCore(Subject subject) {
        var scheduler = scheduler(subject, 3).build();
        List<Integer> sizes = new ArrayList<>();

        for (Form form : Form.values()) {
            form.schedule(scheduler, NOTHING, 1, HOURS);
            sizes.add(scheduler.getPoolSize());
        }

        assertThat(sizes).containsExactly(1, 2, 3, 3);
        assertThat(threads.alive()).hasSize(3);
    }

    @OnBothClasses
    void aBacklogNeverGrowsThePoolBeyondCoreOrOneThread(Subject subject) {
        for (int core : List.of(0, 1)) {
            var scheduler = scheduler(subject, core).build();
            occupy(scheduler);

            IntStream.range(0, 10).forEach(i -> scheduler.execute(NOTHING));

            assertThat(scheduler.getLargestPoolSize()).isOne();
        }
    }

    @OnBothClasses
    void withNoCoreThreadsOneThreadOutlastsItsKeepAliveForATimerAndThenRetires(Subject subject) {
        var scheduler = scheduler(subject, 0).build();

        Thread runner = resultOf(scheduler.schedule(Thread::currentThread, 35, MILLISECONDS));

        awaitDeath(runner);
        assertThat(threads.made()).containsExactly(runner);
        assertThat(scheduler.getPoolSize()).isZero();
        assertThat(resultOf(scheduler.submit(() -> "ran"))).isEqualTo("ran");
    }

    @OnBothClasses
    void withNoCoreThreadsASeriesGoesOn(Subject subject) {
        var runs = new CountDownLatch(3);

        scheduler(subject, 0).build().scheduleWithFixedDelay(runs::countDown, 0, 20, MILLISECONDS);

        await(runs);
    }

    @OnBothClasses
    void raisingCoreAddsAThreadForEachPendingTimer(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        IntStream.range(0, 3).forEach(i -> farTimer(scheduler));

        scheduler.setCorePoolSize(2);
        assertThat(scheduler.getPoolSize()).isEqualTo(2);

        scheduler.setCorePoolSize(20);
        assertThat(scheduler.getPoolSize()).isEqualTo(5);
    }

    @OnBothClasses
    void loweringCoreRetiresIdleThreadsAndTimersStillFire(Subject subject) {
        var scheduler = scheduler(subject, 3).build();
        IntStream.range(0, 3).forEach(i -> farTimer(scheduler));
        threads.awaitAllParked();

        scheduler.setCorePoolSize(1);

        awaitPoolSize(scheduler, 1);
        assertThat(scheduler.getLargestPoolSize()).isEqualTo(3);
        assertThat(resultOf(scheduler.schedule(() -> "ran", 1, MILLISECONDS))).isEqualTo("ran");
    }

    @OnBothClasses
    void loweringTheMaximumRetiresIdleThreadsWhateverTheKeepAlive(Subject subject) {
        var scheduler = scheduler(subject, 3).build();
        scheduler.setKeepAliveTime(1, HOURS);
        IntStream.range(0, 3).forEach(i -> farTimer(scheduler));
        scheduler.setCorePoolSize(1);

        scheduler.setMaximumPoolSize(2);

        awaitPoolSize(scheduler, 2);
        assertThat(scheduler.getMaximumPoolSize()).isEqualTo(2);
        scheduler.setKeepAliveTime(1, MILLISECONDS);
        awaitPoolSize(scheduler, 1);
    }

    @OnBothClasses
    void coreTimeoutKeepsTheLastThreadWhileATimerIsPending(Subject subject) {
        var scheduler = scheduler(subject, 3).build();
        IntStream.range(0, 3).forEach(i -> farTimer(scheduler));

        scheduler.allowCoreThreadTimeOut(true);

        eventually(() -> assertThat(threads.alive()).hasSize(1));
        assertThat(scheduler.allowsCoreThreadTimeOut()).isTrue();
        assertThat(diesWithin(Duration.ofMillis(30), threads.alive().get(0))).isFalse();
    }

    @OnBothClasses
    void prestartingFillsTheCoreAndNoMore(Subject subject) {
        var scheduler = scheduler(subject, 3).build();

        assertThat(scheduler.prestartCoreThread()).isTrue();
        assertThat(scheduler.prestartAllCoreThreads()).isEqualTo(2);
        assertThat(scheduler.prestartCoreThread()).isFalse();
        assertThat(scheduler.getPoolSize()).isEqualTo(3);
    }

    @OnBothClasses
    void aFactorySetLaterOrReturnedByAnOverrideMakesTheThreads(Subject subject) {
        var other = cleanup.threadFactory();
        var withSetter = scheduler(subject, 1).build();
        withSetter.setThreadFactory(other);

        farTimer(withSetter);
        farTimer(scheduler(subject, 1).overrideThreadFactory(other).build());

        assertThat(withSetter.getThreadFactory()).isSameAs(other);
        assertThat(other.made()).hasSize(2);
        assertThat(threads.made()).isEmpty();
    }

    @OnBothClasses
    void anInterruptedIdleWorkerCarriesOnAndFiresNothingEarly(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        var far = farTimer(scheduler);
        Thread worker = threads.made().get(0);
        awaitParked(worker);

        worker.interrupt();

        assertThat(resultOf(scheduler.schedule(Thread::currentThread, 1, MILLISECONDS)))
                .isSameAs(worker);
        assertThat(far.isDone()).isFalse();
    }
}
