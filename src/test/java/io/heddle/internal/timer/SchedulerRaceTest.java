package io.heddle.internal.timer;

import static io.heddle.testing.Reachability.objectsReachableFrom;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleScheduledExecutor;
import io.heddle.testing.Caller;
import io.heddle.testing.FactoryFault;
import io.heddle.testing.Gate;
import io.heddle.testing.ManualClock;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** What can come between the steps of a call to {@code schedule}. */
class SchedulerRaceTest extends PoolFixture {
    @Test
    void aPeriodicTaskThatHasRunIsNotRefusedAfterwards() {
        var scheduler = cleanup.manage(new HeddleScheduledExecutor(2, threads));
        // Held, or the worker could finish the first run and reach the factory before the caller does.
        Gate worker = occupy(scheduler);
        Gate factory = cleanup.gate();
        threads.failWith(FactoryFault.THROWS);
        threads.duringNextCall(factory);
        Probe task = new Probe();
        Caller<Object> caller = cleanup.inBackground(() -> scheduler.scheduleAtFixedRate(task, 0, 1, HOURS));
        factory.awaitArrival();
        worker.open();
        task.awaitRun();
        eventually("the task is queued again", () -> scheduler.getCompletedTaskCount() == 2);

        factory.open();

        assertThat(caller.thrown()).isNull();
        assertThat(scheduler.getQueue()).hasSize(1);
        assertThat(cleanup.callerThreads().takeUncaught().thrown()).isInstanceOf(FactoryFault.THROWS.thrownType());
    }

    @Test
    void aTimerThatIsCancelledBeforeItIsQueuedDoesNotStay() {
        var scheduler = cleanup.manage(new HeddleScheduledExecutor(1, threads) {
            @Override
            protected <V> RunnableScheduledFuture<V> decorateTask(Runnable task, RunnableScheduledFuture<V> timer) {
                timer.cancel(false);
                return timer;
            }
        });
        scheduler.setRemoveOnCancelPolicy(true);

        scheduler.schedule(NOTHING, 1, HOURS);

        assertThat(scheduler.getQueue()).isEmpty();
    }

    @Test
    void aTimerThatAnOverrideAddsIsNotTakenForTheExecutedTask() {
        var scheduler = cleanup.manage(new HeddleScheduledExecutor(1, threads) {
            @Override
            public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
                super.schedule(NOTHING, 1, HOURS).cancel(false);
                return super.schedule(task, delay, unit);
            }
        });
        var task = new FutureTask<>(() -> "ran");

        scheduler.execute(task);

        assertThat(resultOf(task)).isEqualTo("ran");
    }

    @Test
    @SuppressWarnings("ThreadPriorityCheck") // A latch would wake this thread only after the race.
    void aSweepThatCancelsWhatAWorkerAwaitsDoesNotDeadlockWithTheSearchForDeadlocks() {
        for (int round = 0; round < 300; round++) {
            var scheduler = cleanup.manage(HeddleScheduledExecutor.builder("swept")
                    .threads(1)
                    .threadFactory(threads)
                    .onFailure(failure -> {})
                    .build());
            scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
            ScheduledFuture<?> far = scheduler.schedule(NOTHING, 1, HOURS);
            var awaiting = new AtomicBoolean();
            scheduler.submit(() -> {
                awaiting.set(true);
                return far.get();
            });
            while (!awaiting.get()) {
                Thread.yield();
            }

            shutDownAndAwait(scheduler);

            assertThat(far.isDone()).isTrue();
        }
    }

    @Test
    void aKeepAliveCheckLeavesFarTimersOutOfTheHeap() {
        var clock = new ManualClock(0);
        var scheduler = cleanup.manage(clock.newScheduler(0, threads));
        scheduler.schedule(NOTHING, 1, HOURS);
        clock.awaitParked(1);

        clock.advance(Duration.ofSeconds(1));
        clock.awaitParked(1);

        assertThat(objectsReachableFrom(scheduler.getQueue()))
                .filteredOn(ScheduledTask.class::isInstance)
                .singleElement()
                .satisfies(timer -> assertThat(((ScheduledTask<?>) timer).store).isInstanceOf(TimerBucket.Chunk.class));
    }
}
