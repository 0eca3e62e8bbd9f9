package io.heddle.internal.timer;

import static io.heddle.testing.Subject.HEDDLE;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Caller;
import io.heddle.testing.Decorator;
import io.heddle.testing.Gate;
import io.heddle.testing.SchedulerFixture;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Delayed;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A thread that holds a decorator's monitor never waits for one that is waiting for that monitor. */
class SynchronizedDecoratorTest extends SchedulerFixture {
    private static class Synchronized<V> extends Decorator<V> {
        Synchronized(RunnableScheduledFuture<V> inner) {
            super(inner);
        }

        @Override
        public synchronized void run() {
            super.run();
        }

        @Override
        public synchronized long getDelay(TimeUnit unit) {
            return super.getDelay(unit);
        }

        @Override
        public synchronized int compareTo(Delayed other) {
            other.getDelay(MICROSECONDS);
            return super.compareTo(other);
        }

        @Override
        public synchronized boolean cancel(boolean mayInterrupt) {
            return super.cancel(mayInterrupt);
        }

        @Override
        public synchronized boolean isCancelled() {
            return super.isCancelled();
        }
    }

    @SuppressWarnings("ImmutableEnumChecker") // The calls have no state.
    enum Call {
        CANCEL((scheduler, timer) -> timer.cancel(false)),
        CANCEL_AND_REMOVE((scheduler, timer) -> {
            scheduler.setRemoveOnCancelPolicy(true);
            timer.cancel(false);
        }),
        SCHEDULE((scheduler, timer) -> scheduler.schedule(NOTHING, 3, HOURS)),
        REMOVE((scheduler, timer) -> scheduler.remove((Runnable) timer)),
        PURGE((scheduler, timer) -> scheduler.purge()),
        COUNT((scheduler, timer) -> assertThat(scheduler.getQueue()).isNotEmpty()),
        SHUTDOWN((scheduler, timer) -> scheduler.shutdown()),
        SHUTDOWN_NOW((scheduler, timer) -> scheduler.shutdownNow());

        private final BiConsumer<ScheduledThreadPoolExecutor, ScheduledFuture<?>> action;

        Call(BiConsumer<ScheduledThreadPoolExecutor, ScheduledFuture<?>> action) {
            this.action = action;
        }
    }

    private ScheduledThreadPoolExecutor synchronizing(int core) {
        return scheduler(HEDDLE, core)
                .decorateTask((task, future) -> task instanceof Gate ? future : new Synchronized<>(future))
                .build();
    }

    /** Runs the action with the timer's monitor, while another thread waits for that monitor inside the queue. */
    private void whileAPeekWaitsFor(ScheduledThreadPoolExecutor scheduler, Object timer, Runnable action) {
        Caller<Runnable> peek = cleanup.inBackground(() -> {
                    synchronized (timer) {
                        Caller<Runnable> waiting = cleanup.inBackground(scheduler.getQueue()::peek);
                        eventually("it waits", () -> waiting.thread().getState() == Thread.State.BLOCKED);
                        action.run();
                        return waiting;
                    }
                })
                .result();
        peek.result();
    }

    @ParameterizedTest
    @EnumSource
    void aCallFromInsideTheMonitorReturns(Call call) {
        var scheduler = synchronizing(1);
        occupy(scheduler);
        var timer = farTimer(scheduler);

        whileAPeekWaitsFor(scheduler, timer, () -> call.action.accept(scheduler, timer));

        int expected = switch (call) {
            case CANCEL_AND_REMOVE, REMOVE, SHUTDOWN_NOW -> 0;
            case CANCEL, PURGE, COUNT, SHUTDOWN -> 1;
            case SCHEDULE -> 2;
        };
        assertThat(queued(scheduler)).hasSize(expected);
    }

    @Test
    void aTimerThatCouldNotBeSortedInAtOnceStillRunsInItsTurn() {
        var scheduler = synchronizing(1);
        Gate gate = occupy(scheduler);
        var timer = farTimer(scheduler);
        List<Integer> order = new ArrayList<>();

        whileAPeekWaitsFor(
                scheduler, timer, () -> IntStream.range(0, 40).forEach(i -> scheduler.execute(() -> order.add(i))));
        var last = scheduler.submit(NOTHING);
        gate.open();
        resultOf(last);

        assertThat(order).hasSize(40).isSorted();
    }

    @Test
    void aComparisonThatThrowsRefusesTheTimerOrElseCancelsAndReportsIt() {
        var failure = new IllegalStateException("planted: compareTo fails");
        Runnable incomparable = () -> {};
        var scheduler = scheduler(HEDDLE, 1)
                .decorateTask((task, future) -> task == incomparable ? throwing(future, failure) : wrap(task, future))
                .build();
        occupy(scheduler);
        var timer = farTimer(scheduler);
        List<ScheduledFuture<?>> unsorted = new ArrayList<>();

        assertThatThrownBy(() -> scheduler.schedule(incomparable, 1, HOURS)).isSameAs(failure);
        whileAPeekWaitsFor(scheduler, timer, () -> unsorted.add(scheduler.schedule(incomparable, 1, HOURS)));
        List<Throwable> reported = new ArrayList<>();
        cleanup.inBackground(() -> {
                    Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> reported.add(thrown));
                    return scheduler.getQueue().peek();
                })
                .result();

        assertThat(queued(scheduler)).containsExactly(timer);
        assertThat(unsorted.get(0).isCancelled()).isTrue();
        assertThat(reported).containsExactly(failure);
    }

    private static <V> RunnableScheduledFuture<V> wrap(Object task, RunnableScheduledFuture<V> future) {
        return task instanceof Gate ? future : new Synchronized<>(future);
    }

    private static <V> RunnableScheduledFuture<V> throwing(RunnableScheduledFuture<V> inner, RuntimeException failure) {
        return new Decorator<>(inner) {
            @Override
            public int compareTo(Delayed other) {
                throw failure;
            }
        };
    }

    @ParameterizedTest(name = "remove on cancel {0}")
    @ValueSource(booleans = {false, true})
    void threadsThatScheduleAndCancelAmongRunningSeriesAllFinish(boolean removes) {
        var scheduler = synchronizing(2);
        scheduler.setRemoveOnCancelPolicy(removes);
        var series = scheduler.scheduleWithFixedDelay(NOTHING, 0, 10, MICROSECONDS);

        List<Caller<List<ScheduledFuture<?>>>> callers = IntStream.range(0, 3)
                .mapToObj(seed -> cleanup.inBackground(() -> scheduleAndCancel(scheduler, new Random(seed))))
                .toList();

        for (var caller : callers) {
            for (ScheduledFuture<?> timer : caller.result()) {
                eventually("it has run or is cancelled", timer::isDone);
                assertThat(((Decorator<?>) timer).runs()).isBetween(timer.isCancelled() ? 0 : 1, 1);
            }
        }
        assertThat(series.cancel(false)).isTrue();
        scheduler.shutdownNow();
        awaitTermination(scheduler);
    }

    private static List<ScheduledFuture<?>> scheduleAndCancel(ScheduledThreadPoolExecutor scheduler, Random random) {
        List<ScheduledFuture<?>> timers = new ArrayList<>();
        for (int i = 0; i < 3_000; i++) {
            timers.add(scheduler.schedule(NOTHING, random.nextInt(20_000), MICROSECONDS));
            timers.get(Math.max(i - random.nextInt(100), 0)).cancel(false);
        }
        return timers;
    }
}
