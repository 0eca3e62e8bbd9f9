package io.heddle.internal.timer;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Decorator;
import io.heddle.testing.Gate;
import io.heddle.testing.OnBothClasses;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Delayed;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** What {@code decorateTask} returns stands in for the task everywhere, and decides when it runs. */
class DecorationTest extends SchedulerFixture {
    /** Has a delay of its own, which never changes. */
    private static final class Pinned<V> extends Decorator<V> {
        private final long hours;

        Pinned(RunnableScheduledFuture<V> inner, long hours) {
            super(inner);
            this.hours = hours;
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(hours, HOURS);
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.compare(getDelay(NANOSECONDS), other.getDelay(NANOSECONDS));
        }
    }

    /** Is ordered by rank alone, and takes every other entry to be of its own class. */
    private static final class Ranked<V> extends Decorator<V> {
        private final int rank;

        Ranked(RunnableScheduledFuture<V> inner, int rank) {
            super(inner);
            this.rank = rank;
        }

        @Override
        public int compareTo(Delayed other) {
            return Integer.compare(rank, ((Ranked<?>) other).rank);
        }
    }

    private record Numbered(int number, List<Integer> order) implements Runnable {
        @Override
        public void run() {
            order.add(number);
        }
    }

    @OnBothClasses
    void aShutdownThatEndsARunningSeriesCancelsTheDecorator(Subject subject) {
        var cancellations = new AtomicInteger();
        var scheduler = scheduler(subject, 1)
                .decorateTask((task, future) -> countingCancellations(future, cancellations))
                .build();
        Gate gate = cleanup.gate();
        ScheduledFuture<?> series = scheduler.scheduleAtFixedRate(gate, 0, 1, HOURS);
        gate.awaitArrival();

        scheduler.shutdown();
        gate.open();
        awaitTermination(scheduler);

        assertThat(cancellations).hasValue(1);
        assertThat(series.isCancelled()).isTrue();
    }

    private static <V> Decorator<V> countingCancellations(RunnableScheduledFuture<V> future, AtomicInteger count) {
        return new Decorator<>(future) {
            @Override
            public boolean cancel(boolean mayInterrupt) {
                count.incrementAndGet();
                return super.cancel(mayInterrupt);
            }
        };
    }

    @OnBothClasses
    void eachSubmissionIsDecoratedOnceAndTheResultIsReturnedAndQueued(Subject subject) {
        List<Object> tasks = new ArrayList<>();
        List<Object> decorators = new ArrayList<>();
        var scheduler = scheduler(subject, 1)
                .decorateTask((task, future) -> {
                    var decorator = new Decorator<>(future);
                    tasks.add(task);
                    decorators.add(decorator);
                    return decorator;
                })
                .build();
        Callable<String> callable = () -> "result";

        List<Object> returned = List.of(
                scheduler.schedule(NOTHING, 1, HOURS),
                scheduler.schedule(callable, 1, HOURS),
                scheduler.scheduleAtFixedRate(NOTHING, 1, 1, HOURS),
                scheduler.scheduleWithFixedDelay(NOTHING, 1, 1, HOURS));

        assertThat(tasks).containsExactly(NOTHING, callable, NOTHING, NOTHING);
        assertThat(returned).isEqualTo(decorators);
        assertThat(queued(scheduler)).containsExactlyInAnyOrderElementsOf(decorators);
    }

    @OnBothClasses
    void theOneDecoratorRunsOnEveryRepetition(Subject subject) {
        for (Form form : List.of(Form.FIXED_RATE, Form.FIXED_DELAY)) {
            var decorations = new AtomicInteger();
            var scheduler = scheduler(subject, 1)
                    .decorateTask((task, future) -> {
                        decorations.incrementAndGet();
                        return new Decorator<>(future);
                    })
                    .build();
            Gate fifthRun = cleanup.gate();
            var runs = new AtomicInteger();
            Runnable task = () -> {
                if (runs.incrementAndGet() == 5) {
                    fifthRun.run();
                }
            };

            var series = (Decorator<?>) form.schedule(scheduler, task, 0, 1, MICROSECONDS);
            fifthRun.awaitArrival();

            assertThat(series.runs()).isEqualTo(5);
            assertThat(decorations).hasValue(1);
        }
    }

    @OnBothClasses
    void theFutureInsideADecoratorIsNotInTheQueue(Subject subject) {
        var inner = new AtomicReference<Runnable>();
        var scheduler = scheduler(subject, 1)
                .decorateTask((task, future) -> {
                    inner.set(future);
                    return new Decorator<>(future);
                })
                .build();
        var timer = farTimer(scheduler);

        assertThat(scheduler.getQueue().contains(inner.get())).isFalse();
        assertThat(scheduler.remove(inner.get())).isFalse();
        assertThat(queued(scheduler)).containsExactly(timer);
    }

    @OnBothClasses
    void theDecoratorsDelayDecidesWhenItRunsAmongPlainTasks(Subject subject) {
        var scheduler = scheduler(subject, 1)
                .decorateTask((task, future) -> task instanceof Numbered numbered && numbered.number() != 0
                        ? new Pinned<>(future, numbered.number())
                        : future)
                .build();
        Gate gate = occupy(scheduler);
        List<Integer> order = new CopyOnWriteArrayList<>();
        var postponed = scheduler.submit(new Numbered(1, order));
        scheduler.execute(new Numbered(0, order));
        scheduler.schedule(new Numbered(-1, order), 1, HOURS);
        scheduler.schedule(new Numbered(-2, order), 2, HOURS);

        gate.open();
        awaitCompleted(scheduler, 4);

        assertThat(order).containsExactly(-2, -1, 0);
        assertThat(queued(scheduler)).containsExactly(postponed);
    }

    @OnBothClasses
    void theDecoratorsComparisonDecidesTheOrderAndMayCastItsArgument(Subject subject) {
        var scheduler = scheduler(subject, 1)
                .decorateTask((task, future) ->
                        new Ranked<>(future, task instanceof Numbered numbered ? numbered.number() : 0))
                .build();
        Gate gate = occupy(scheduler);
        List<Integer> order = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            scheduler.execute(new Numbered(i * 37 % 50, order));
        }

        gate.open();
        shutDownAndAwait(scheduler);

        assertThat(order).hasSize(50).isSorted();
    }

    @OnBothClasses
    void anExceptionFromDecorateTaskReachesTheCallerAndNothingIsQueued(Subject subject) {
        var failure = new IllegalStateException("planted: decorateTask fails");
        var scheduler = scheduler(subject, 1)
                .decorateTask((task, future) -> {
                    throw failure;
                })
                .build();

        assertThatThrownBy(() -> scheduler.execute(NOTHING)).isSameAs(failure);
        for (Form form : Form.values()) {
            assertThatThrownBy(() -> form.schedule(scheduler, NOTHING, 1, HOURS))
                    .isSameAs(failure);
        }
        assertThat(scheduler.getTaskCount()).isZero();
    }

    @OnBothClasses
    void aTimerThatOvertakesRemovedOnesLeavesTheQueueUsable(Subject subject) {
        var scheduler = scheduler(subject, 1)
                .decorateTask((task, future) -> task == NOTHING ? new Decorator<>(future) : future)
                .build();
        occupy(scheduler);
        List<ScheduledFuture<?>> timers = new ArrayList<>();
        for (int hours = 10; hours < 25; hours++) {
            timers.add(scheduler.schedule(NOTHING, hours, HOURS));
        }
        scheduler.setRemoveOnCancelPolicy(true);
        // In a binary heap of 15, these are the parent of the next free place, and the top.
        timers.get(7).cancel(false);
        timers.get(0).cancel(false);
        ScheduledFuture<?> earliest = scheduler.schedule(NOTHING, 1, HOURS);

        assertThat((Object) scheduler.getQueue().peek()).isSameAs(earliest);
    }
}
