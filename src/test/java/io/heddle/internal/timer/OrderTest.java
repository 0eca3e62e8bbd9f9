package io.heddle.internal.timer;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.Caller;
import io.heddle.testing.Decorator;
import io.heddle.testing.Gate;
import io.heddle.testing.OnBothClasses;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.SchedulerRecipe;
import io.heddle.testing.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Delayed;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Nothing runs early, and due tasks start by deadline and then by submission. */
class OrderTest extends SchedulerFixture {
    private static final int THREADS = 4;
    private static final int TIMERS_PER_THREAD = 150;
    /** Spans the near timers and the first of the far ones. */
    private static final long LONGEST_DELAY = MILLISECONDS.toNanos(70);

    @OnBothClasses
    void noFormOfTimerRunsEarly(Subject subject) {
        var submissions = new AtomicInteger();
        var scheduler = scheduler(subject, 3)
                .decorateTask(
                        (task, future) -> submissions.incrementAndGet() % 3 == 0 ? new Decorator<>(future) : future)
                .build();
        List<Form> forms = List.of(Form.values());
        Queue<Long> lateness = new ConcurrentLinkedQueue<>();

        fromSeveralThreads(random -> {
            long delay = random.nextLong(LONGEST_DELAY);
            long earliest = System.nanoTime() + delay;
            Form form = forms.get(random.nextInt(forms.size()));
            form.schedule(scheduler, () -> lateness.add(System.nanoTime() - earliest), delay, NANOSECONDS);
        });

        awaitCompleted(scheduler, THREADS * TIMERS_PER_THREAD);
        assertThat(lateness).hasSize(THREADS * TIMERS_PER_THREAD).allMatch(nanos -> nanos >= 0);
    }

    @ParameterizedTest(name = "{0}, decorated {1}")
    @MethodSource("plainAndDecorated")
    void timersFromSeveralThreadsStartByDeadline(Subject subject, boolean decorated) {
        assertStartByDeadline(scheduler(subject, 1).decorated(decorated), false);
    }

    @ParameterizedTest(name = "{0}, decorated {1}")
    @MethodSource("plainAndDecorated")
    void overdueTimersStartByDeadline(Subject subject, boolean decorated) {
        assertStartByDeadline(scheduler(subject, 1).decorated(decorated), true);
    }

    private void assertStartByDeadline(SchedulerRecipe recipe, boolean overdue) {
        List<Delayed> started = new ArrayList<>();
        var scheduler = recipe.beforeExecute((thread, task) -> started.add((Delayed) task))
                .build();
        Gate gate = occupy(scheduler);
        Map<Delayed, Deadline> deadlines = new ConcurrentHashMap<>();
        fromSeveralThreads(random -> {
            long delay = random.nextLong(LONGEST_DELAY);
            long before = System.nanoTime();
            var timer = scheduler.schedule(NOTHING, delay, NANOSECONDS);
            deadlines.put(timer, new Deadline(before, System.nanoTime()).plus(delay));
        });
        if (overdue) {
            deadlines.keySet().forEach(SchedulerFixture::awaitDue);
        }

        gate.open();
        shutDownAndAwait(scheduler);

        List<Delayed> timers = started.subList(1, started.size());
        assertThat(timers)
                .hasSize(THREADS * TIMERS_PER_THREAD)
                .doesNotHaveDuplicates()
                .isSorted();
        assertThat(timers).allMatch(timer -> Deadline.of(timer).mayEqual(deadlines.get(timer)));
    }

    @ParameterizedTest(name = "{0}, decorated {1}")
    @MethodSource("plainAndDecorated")
    void tasksWithTheSameDelayStartInSubmissionOrder(Subject subject, boolean decorated) {
        for (long delayMillis : List.of(0L, 2L, 25L)) {
            var scheduler = scheduler(subject, 1).decorated(decorated).build();
            List<Integer> order = new ArrayList<>();

            IntStream.range(0, 500)
                    .forEach(number -> scheduler.schedule(() -> order.add(number), delayMillis, MILLISECONDS));
            shutDownAndAwait(scheduler);

            assertThat(order).hasSize(500).isSorted();
        }
    }

    @OnBothClasses
    void anOverdueTimerStartsBeforeALaterImmediateTask(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        Gate gate = occupy(scheduler);
        List<String> order = new ArrayList<>();
        scheduler.execute(() -> order.add("earlier"));
        awaitDue(scheduler.schedule(() -> order.add("timer"), 25, MILLISECONDS));
        scheduler.execute(() -> order.add("later"));

        gate.open();
        shutDownAndAwait(scheduler);

        assertThat(order).containsExactly("earlier", "timer", "later");
    }

    @OnBothClasses
    void aNegativeDelayCountsAsZero(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        Gate gate = occupy(scheduler);
        List<Integer> order = new CopyOnWriteArrayList<>();
        int submitted = 0;
        for (long delay : List.of(0L, -1L, Long.MIN_VALUE)) {
            for (Form form : Form.values()) {
                int number = submitted++;
                form.schedule(scheduler, () -> order.add(number), delay, HOURS);
            }
        }

        gate.open();
        awaitCompleted(scheduler, submitted + 1);

        assertThat(order).hasSize(submitted).isSorted();
    }

    /**
     * Series with a period of one nanosecond catch up with each other and then tie on every deadline. Were each run
     * numbered afresh, the series that joined last would lead every round.
     */
    @OnBothClasses
    void periodicTasksThatTieKeepTheOrderOfTheirFirstSubmission(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        Gate gate = occupy(scheduler);
        var afterTheTie = new StringBuilder();
        var rounds = new CountDownLatch(9);
        List<Runnable> series = Stream.of("a", "b", "c")
                .<Runnable>map(name -> () -> {
                    if (rounds.getCount() > 0 && (name.equals("c") || !afterTheTie.isEmpty())) {
                        afterTheTie.append(name);
                        rounds.countDown();
                    }
                })
                .toList();
        scheduleCloseTogether(scheduler, series);

        gate.open();
        await(rounds);

        assertThat(afterTheTie).hasToString("cabcabcab");
    }

    /** Each nanosecond between the submissions costs a run, so this starts again if the thread was held up. */
    private static void scheduleCloseTogether(ScheduledThreadPoolExecutor scheduler, List<Runnable> series) {
        eventually("the submissions are close together", () -> {
            scheduler.getQueue().clear();
            long start = System.nanoTime();
            for (Runnable task : series) {
                scheduler.scheduleAtFixedRate(task, 0, 1, NANOSECONDS);
            }
            return System.nanoTime() - start < MICROSECONDS.toNanos(200);
        });
    }

    private void fromSeveralThreads(Consumer<Random> scheduleOne) {
        IntStream.range(0, THREADS)
                .mapToObj(seed -> cleanup.runInBackground(() -> {
                    var random = new Random(seed);
                    for (int i = 0; i < TIMERS_PER_THREAD; i++) {
                        scheduleOne.accept(random);
                    }
                }))
                .toList()
                .forEach(Caller::result);
    }
}
