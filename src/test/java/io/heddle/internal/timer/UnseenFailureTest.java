package io.heddle.internal.timer;

import static io.heddle.testing.Subject.HEDDLE;
import static io.heddle.testing.Subject.JDK;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleScheduledExecutor;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.SchedulerRecipe;
import io.heddle.testing.ShowsJdkFault;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An exception that nobody is likely to ask a future for goes to the thread's uncaught-exception handler. */
class UnseenFailureTest extends SchedulerFixture {
    private final RuntimeException failure = new IllegalStateException("planted: the task fails");

    private record Wrapper(Runnable task) implements Runnable {
        @Override
        public void run() {
            task.run();
        }
    }

    /** What a subclass may put between the caller and the scheduler. */
    enum Subclass {
        PLAIN,
        DECORATES,
        OVERRIDES_SCHEDULE,
        WRAPS_IN_SCHEDULE,
        WRAPS_AND_DECORATES;

        SchedulerRecipe applyTo(SchedulerRecipe recipe) {
            return switch (this) {
                case PLAIN -> recipe;
                case DECORATES -> recipe.decorated(true);
                case OVERRIDES_SCHEDULE -> recipe.onSchedule(delay -> {});
                case WRAPS_IN_SCHEDULE -> recipe.wrapInSchedule(Wrapper::new);
                case WRAPS_AND_DECORATES -> recipe.wrapInSchedule(Wrapper::new).decorated(true);
            };
        }
    }

    @ShowsJdkFault
    void theJdkIsSilent() {
        var scheduler = scheduler(JDK, 1).build();

        scheduler.execute(throwing(failure));
        scheduler.scheduleAtFixedRate(throwing(failure), 0, 1, HOURS);
        awaitCompleted(scheduler, 2);

        assertThat(threads.uncaught()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void whateverAnExecutedTaskThrowsIsReportedOnceAndTheWorkerLivesOn(Subclass subclass) {
        var scheduler = subclass.applyTo(scheduler(HEDDLE, 1)).build();

        for (Throwable thrown : List.of(failure, new IOException("planted"), new AssertionError("planted"))) {
            scheduler.execute(throwing(thrown));

            assertReportedOnceByALiveWorker(scheduler, thrown);
        }
    }

    @ParameterizedTest
    @EnumSource
    void whatEndsASeriesIsReportedOnceAndTheWorkerLivesOn(Subclass subclass) {
        var scheduler = subclass.applyTo(scheduler(HEDDLE, 1)).build();

        for (Form form : List.of(Form.FIXED_RATE, Form.FIXED_DELAY)) {
            var series = form.schedule(scheduler, throwing(failure), 0, 1, NANOSECONDS);

            assertReportedOnceByALiveWorker(scheduler, failure);
            assertThatThrownBy(() -> resultOf(series)).cause().isSameAs(failure);
        }
    }

    private void assertReportedOnceByALiveWorker(ExecutorService scheduler, Throwable thrown) {
        var report = threads.takeUncaught();
        assertThat(report.thrown()).isSameAs(thrown);
        assertThat(resultOf(scheduler.submit(Thread::currentThread))).isSameAs(report.thread());
        assertThat(threads.uncaught()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aFailureWhoseFutureWasReturnedIsNotReported(Subclass subclass) {
        var scheduler = subclass.applyTo(scheduler(HEDDLE, 1)).build();
        Runnable task = throwing(failure);
        scheduler.execute(task);
        threads.takeUncaught();

        scheduler.submit(task);
        scheduler.schedule(task, 0, NANOSECONDS);
        scheduler.execute(new FutureTask<>(task, "result"));
        shutDownAndAwait(scheduler);

        assertThat(threads.uncaught()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aRejectedExecuteDoesNotMakeALaterSubmissionReport(Subclass subclass) {
        var stopped = subclass.applyTo(scheduler(HEDDLE, 1)).build();
        var running = subclass.applyTo(scheduler(HEDDLE, 1)).build();
        Runnable task = throwing(failure);
        stopped.shutdown();
        assertThatThrownBy(() -> stopped.execute(task)).isInstanceOf(RejectedExecutionException.class);

        running.submit(task);
        shutDownAndAwait(running);

        assertThat(threads.uncaught()).isEmpty();
    }

    @Test
    void anOverrideThatSchedulesATimerOfItsOwnFirstDoesNotLoseTheReport() {
        var self = new AtomicReference<ScheduledExecutorService>();
        var scheduler = scheduler(HEDDLE, 1)
                .onSchedule(delay -> {
                    if (delay == 0) {
                        farTimer(self.get());
                    }
                })
                .build();
        self.set(scheduler);

        scheduler.execute(throwing(failure));

        assertReportedOnceByALiveWorker(scheduler, failure);
    }

    @Test
    void anOverrideThatForwardsToTheCallableFormDoesNotLoseTheReport() {
        var scheduler = cleanup.manage(new HeddleScheduledExecutor(1, threads) {
            @Override
            public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
                return schedule(Executors.callable(task), delay, unit);
            }
        });

        scheduler.execute(throwing(failure));
        awaitCompleted(scheduler, 1);

        assertThat(threads.uncaught()).containsExactly(failure);
        assertReportedOnceByALiveWorker(scheduler, failure);
    }

    @Test
    void afterExecuteStillGetsNull() {
        List<Throwable> seen = new CopyOnWriteArrayList<>();
        var scheduler = scheduler(HEDDLE, 1)
                .afterExecute((task, thrown) -> seen.add(thrown))
                .build();

        scheduler.execute(throwing(failure));
        scheduler.scheduleAtFixedRate(throwing(failure), 0, 1, HOURS);
        awaitCompleted(scheduler, 2);

        assertThat(seen).containsExactly(null, null);
        assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
        assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
    }

    @Test
    void aHandlerThatThrowsDoesNotCostTheWorker() {
        var scheduler = scheduler(HEDDLE, 1).build();
        Thread worker = resultOf(scheduler.submit(Thread::currentThread));
        var calls = new AtomicInteger();
        worker.setUncaughtExceptionHandler((thread, thrown) -> {
            calls.incrementAndGet();
            throw new UnsupportedOperationException("planted: the handler fails");
        });

        scheduler.execute(throwing(failure));

        assertThat(resultOf(scheduler.submit(Thread::currentThread))).isSameAs(worker);
        assertThat(calls).hasValue(1);
    }
}
