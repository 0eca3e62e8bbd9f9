package io.heddle.internal.timer;

import static io.heddle.testing.Subject.HEDDLE;
import static io.heddle.testing.Subject.JDK;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.SchedulerRecipe;
import io.heddle.testing.ShowsJdkFault;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A one-shot task that meets a shutdown on its way into or out of the queue is run, rejected or handed back. */
class RacingShutdownTest extends SchedulerFixture {
    @ShowsJdkFault
    void theJdkNeitherRunsNorReturnsATaskThatAWorkerHasTaken() {
        assertThat(stopJustBeforeTheRun(scheduler(JDK, 1))).isCancelled();
    }

    @ParameterizedTest(name = "decorated {0}")
    @ValueSource(booleans = {false, true})
    void aTaskThatAWorkerHasTakenRunsInterrupted(boolean decorated) {
        Future<Boolean> interrupted = stopJustBeforeTheRun(scheduler(HEDDLE, 1).decorated(decorated));

        assertThat(resultOf(interrupted)).isTrue();
    }

    @Test
    void everyTaskIsRunOrReturnedWhenShutdownNowRacesWithTheWorkers() {
        for (int round = 0; round < 30; round++) {
            var scheduler = scheduler(HEDDLE, 2).build();
            Gate gate = cleanup.gate();
            scheduler.execute(gate);
            scheduler.execute(gate);
            var task = new Probe();
            IntStream.range(0, 1_000).forEach(i -> scheduler.execute(task));
            gate.open();
            task.awaitRun();

            List<Runnable> returned = scheduler.shutdownNow();
            awaitTermination(scheduler);

            assertThat(task.runs() + returned.size()).isEqualTo(1_000);
        }
    }

    @ParameterizedTest(name = "decorated {0}")
    @ValueSource(booleans = {false, true})
    void everyTimerAcceptedWhileShutdownRacesIsRun(boolean decorated) {
        var scheduler = scheduler(HEDDLE, 1).decorated(decorated).build();
        var task = new Probe();
        Callable<Integer> scheduleUntilRejected = () -> {
            int accepted = 0;
            try {
                for (; accepted < 20_000; accepted++) {
                    scheduler.schedule(task, accepted % 20, MILLISECONDS);
                }
                return accepted;
            } catch (RejectedExecutionException shutDown) {
                return accepted;
            }
        };
        var one = cleanup.inBackground(scheduleUntilRejected);
        var other = cleanup.inBackground(scheduleUntilRejected);
        task.awaitRun();

        shutDownAndAwait(scheduler);

        assertThat(one.result() + other.result()).isEqualTo(task.runs());
    }

    private static Future<Boolean> stopJustBeforeTheRun(SchedulerRecipe recipe) {
        var taken = new CountDownLatch(1);
        var stopped = new CompletableFuture<Void>();
        var scheduler = recipe.beforeExecute((thread, task) -> {
                    taken.countDown();
                    // Unlike a gate, this leaves the interrupt for the task to see.
                    stopped.join();
                })
                .build();
        Future<Boolean> interrupted = scheduler.submit(Thread::interrupted);
        await(taken);
        List<Runnable> returned = scheduler.shutdownNow();
        stopped.complete(null);
        awaitTermination(scheduler);
        assertThat(returned).isEmpty();
        return interrupted;
    }
}
