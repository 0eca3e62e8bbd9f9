package io.heddle.internal.timer;

import static io.heddle.testing.Subject.HEDDLE;
import static io.heddle.testing.Subject.JDK;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.OnBothClasses;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.Subject;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ScheduledFuture;

/** What the live queue accepts and refuses, and how it treats threads that are not workers. */
class QueueAccessTest extends SchedulerFixture {
    @OnBothClasses
    void aPlainRunnableOrNullIsRefused(Subject subject) {
        BlockingQueue<Runnable> queue = scheduler(subject, 1).build().getQueue();

        assertThatThrownBy(() -> queue.add(NOTHING)).isInstanceOf(ClassCastException.class);
        assertThatThrownBy(() -> queue.offer(NOTHING)).isInstanceOf(ClassCastException.class);
        assertThatThrownBy(() -> queue.offer(NOTHING, 1, HOURS)).isInstanceOf(ClassCastException.class);
        assertThatThrownBy(() -> queue.put(NOTHING)).isInstanceOf(ClassCastException.class);
        assertThatThrownBy(() -> queue.add(null)).isInstanceOf(NullPointerException.class);
        assertThat(queue).isEmpty();
    }

    @OnBothClasses
    @SuppressWarnings("ModifyingCollectionWithItself")
    void drainingIntoNullOrItselfIsRefused(Subject subject) {
        BlockingQueue<Runnable> queue = scheduler(subject, 1).build().getQueue();

        assertThatThrownBy(() -> queue.drainTo(null)).isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> queue.drainTo(queue)).isInstanceOf(IllegalArgumentException.class);
    }

    @OnBothClasses
    void anotherSchedulersTimerIsNotFound(Subject subject) {
        var one = scheduler(subject, 1).build();
        var other = scheduler(subject, 1).build();
        var own = farTimer(one);
        var foreign = (Runnable) farTimer(other);

        assertThat(one.getQueue().contains(foreign)).isFalse();
        assertThat(one.remove(foreign)).isFalse();
        assertThat(queued(one)).containsExactly(own);
        assertThat(queued(other)).containsExactly(foreign);
    }

    @OnBothClasses
    void aTimerMovedFromASchedulerOfEitherClassRunsHere(Subject subject) {
        var target = scheduler(subject, 1).build();
        farTimer(target);
        for (Subject origin : List.of(JDK, HEDDLE)) {
            var source = scheduler(origin, 1).build();
            occupy(source);
            ScheduledFuture<Thread> timer = source.schedule(Thread::currentThread, 20, MILLISECONDS);
            assertThat(source.remove((Runnable) timer)).isTrue();

            target.getQueue().add((Runnable) timer);

            assertThat(resultOf(timer)).isSameAs(threads.made().get(0));
        }
    }

    @OnBothClasses
    void aThreadBlockedInTakeGetsAnEarlierTimerThatArrivesLater(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        occupy(scheduler);
        farTimer(scheduler);
        var taker = cleanup.inBackground(scheduler.getQueue()::take);
        awaitParked(taker.thread());

        var timer = scheduler.schedule(NOTHING, 1, MILLISECONDS);

        assertThat(taker.result()).isSameAs(timer);
    }

    @OnBothClasses
    void anInterruptEndsATakeAndATimedPoll(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        occupy(scheduler);
        farTimer(scheduler);
        BlockingQueue<Runnable> queue = scheduler.getQueue();

        for (var waiter : List.of(cleanup.inBackground(queue::take), cleanup.inBackground(() -> queue.poll(1, DAYS)))) {
            awaitParked(waiter.thread());
            waiter.thread().interrupt();
            assertThat(waiter.thrown()).isInstanceOf(InterruptedException.class);
        }
    }

    @OnBothClasses
    void aWorkerTakesOverTheWaitFromAThreadThatGivesUp(Subject subject) {
        var scheduler = scheduler(subject, 1).build();
        Gate gate = occupy(scheduler);
        farTimer(scheduler);
        var outsider = cleanup.inBackground(scheduler.getQueue()::take);
        awaitParked(outsider.thread());
        gate.open();
        awaitCompleted(scheduler, 1);
        threads.awaitAllParked();

        outsider.thread().interrupt();
        assertThat(outsider.thrown()).isInstanceOf(InterruptedException.class);

        assertThat(resultOf(scheduler.schedule(() -> "ran", 20, MILLISECONDS))).isEqualTo("ran");
    }
}
