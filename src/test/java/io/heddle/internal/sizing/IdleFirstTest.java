package io.heddle.internal.sizing;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.heddle.testing.Gate;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import io.heddle.testing.builder.BothQueuesFixture;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A worker that is idle, or whose future has completed, takes the next task: the pool neither grows nor rejects. */
class IdleFirstTest extends BothQueuesFixture {
    private static final int ROUNDS = 1_000;

    /** The ways to submit a task and wait for it. */
    enum RoundTrip {
        GET,
        TIMED_GET,
        POLLING,
        FAILURE,
        COMPLETION_SERVICE,
        COMPLETION_SERVICES_FUTURE,
        INVOKE_ALL,
        INVOKE_ANY;

        Object make(ExecutorService pool) throws Exception {
            Callable<String> task = () -> "done";
            var service = new ExecutorCompletionService<String>(pool);
            return switch (this) {
                case GET -> pool.submit(task).get();
                case TIMED_GET -> resultOf(pool.submit(task));
                case POLLING -> poll(pool.submit(task));
                case FAILURE -> messageOfFailure(pool.submit(failing(new IOException("done"))));
                case COMPLETION_SERVICE -> {
                    service.submit(task);
                    yield service.take().get();
                }
                case COMPLETION_SERVICES_FUTURE -> service.submit(task).get();
                case INVOKE_ALL -> pool.invokeAll(List.of(task)).get(0).get();
                case INVOKE_ANY -> pool.invokeAny(List.of(task));
            };
        }

        @SuppressWarnings("ThreadPriorityCheck") // The worker may need this processor.
        private static String poll(Future<String> future) {
            while (!future.isDone()) {
                Thread.yield();
            }
            return resultOf(future);
        }

        private static String messageOfFailure(Future<?> future) {
            return catchThrowable(future::get).getCause().getMessage();
        }

        long successesInARow(ExecutorService pool) throws Exception {
            int successes = 0;
            while (successes < ROUNDS && make(pool).equals("done")) {
                successes++;
            }
            return successes;
        }
    }

    @ShowsJdkFault
    void theJdkStartsAThreadBesideAnIdleOne() {
        var pool = pool(Subject.JDK, 4, 4).build();
        resultOf(pool.submit(NOTHING));
        threads.awaitAllParked();

        resultOf(pool.submit(NOTHING));

        assertThat(pool.getPoolSize()).isEqualTo(2);
    }

    @ShowsJdkFault
    void theJdkRejectsACallerThatSubmitsAgainBeforeTheWorkerIsBackAtTheQueue() {
        Gate wayBack = cleanup.gate();
        var pool = cleanup.manage(new ThreadPoolExecutor(1, 1, 0, SECONDS, new SynchronousQueue<>(), threads) {
            @Override
            protected void afterExecute(Runnable task, Throwable failure) {
                wayBack.run();
            }
        });
        resultOf(pool.submit(NOTHING));

        assertThatThrownBy(() -> pool.submit(NOTHING)).isInstanceOf(RejectedExecutionException.class);
    }

    @ParameterizedTest
    @EnumSource
    void aCallerThatWaitsForEachTaskNeverGrowsThePool(RoundTrip trip) throws Exception {
        var pool = pool(options -> options.threads(4, 8));

        assertThat(trip.successesInARow(pool)).isEqualTo(ROUNDS);
        assertThat(threads.made()).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void aCallerThatWaitsForEachTaskIsNeverRejected(RoundTrip trip) throws Exception {
        var pool = pool(options -> options.threads(1).queueCapacity(0));

        assertThat(trip.successesInARow(pool)).isEqualTo(ROUNDS);
    }

    @ParameterizedTest
    @EnumSource(names = {"GET", "COMPLETION_SERVICE", "INVOKE_ANY"})
    void norIsItWithADecorator(RoundTrip trip) throws Exception {
        var pool = pool(options -> options.threads(1).queueCapacity(0).taskDecorator(task -> () -> task.run()));

        assertThat(trip.successesInARow(pool)).isEqualTo(ROUNDS);
    }

    @ParameterizedTest
    @EnumSource(names = {"GET", "COMPLETION_SERVICE"})
    void asManyCallersAsThreadsAreNeverRejected(RoundTrip trip) {
        var pool = pool(options -> options.threads(4).queueCapacity(0));

        assertThat(atOnce(4, () -> trip.successesInARow(pool))).containsOnly((long) ROUNDS);
    }

    @Test
    void thePoolGrowsNoLargerThanTheNumberOfCallers() {
        var pool = pool(options -> options.threads(1, 32));

        assertThat(atOnce(4, () -> RoundTrip.GET.successesInARow(pool))).containsOnly((long) ROUNDS);
        assertThat(threads.made()).hasSizeLessThanOrEqualTo(4);
    }

    @Test
    void aBurstThatTheIdleWorkersCanTakeIsAcceptedWhateverTheCapacity() {
        var pool = pool(options -> options.threads(8).queueCapacity(1));

        for (int round = 1; round <= 20; round++) {
            occupy(pool, 8).open();
            awaitCompleted(pool, 8L * round);
        }

        assertThat(threads.made()).hasSize(8);
    }

    @Test
    void aTaskThatRunsAnotherFutureItselfDoesNotPassForFinished() {
        var pool = pool(options -> options.threads(1).queueCapacity(0).whenFull(new CallerRunsPolicy()));
        Gate gate = cleanup.gate();
        pool.submit(() -> {
            resultOf(pool.submit(NOTHING));
            gate.run();
        });
        gate.awaitArrival();

        assertThat(resultOf(pool.submit(Thread::currentThread))).isSameAs(Thread.currentThread());
    }
}
