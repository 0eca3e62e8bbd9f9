package io.heddle.internal.timer;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.SchedulerFixture;
import io.heddle.testing.Subject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The live queue shows every pending timer through every method, and gives up only those that are due. */
@ParameterizedClass(name = "{0}, {1}")
@MethodSource("io.heddle.internal.timer.Population#onBothClasses")
class QueueViewTest extends SchedulerFixture {
    private final ScheduledThreadPoolExecutor scheduler;
    private final BlockingQueue<Runnable> queue;
    private final Gate gate;
    private final List<RunnableScheduledFuture<?>> timers;
    private final List<RunnableScheduledFuture<?>> near;
    private final List<RunnableScheduledFuture<?>> far;

    QueueViewTest(Subject subject, Population population) {
        scheduler = population.build(scheduler(subject, 1));
        queue = scheduler.getQueue();
        gate = occupy(scheduler);
        timers = population.schedule(scheduler, cleanup);
        near = timers.stream().filter(timer -> timer.getDelay(MINUTES) <= 0).toList();
        far = timers.subList(near.size(), timers.size());
    }

    @Test
    void everyPendingTimerIsCountedAtOnceAndTheRunningTaskIsNot() {
        assertThat(scheduler.getQueue()).isSameAs(queue);
        assertThat(queue.size()).isEqualTo(Population.SIZE);
        assertThat(queue.isEmpty()).isFalse();
        assertThat(queue.remainingCapacity()).isEqualTo(Integer.MAX_VALUE);
        assertThat(scheduler.getTaskCount()).isEqualTo(Population.SIZE + 1);
    }

    @Test
    void everyViewHoldsTheReturnedFutures() {
        List<Runnable> iterated = new ArrayList<>();
        queue.iterator().forEachRemaining(iterated::add);
        List<Runnable> visited = new ArrayList<>();
        queue.forEach(visited::add);

        assertThat(iterated).containsExactlyInAnyOrderElementsOf(timers);
        assertThat(visited).containsExactlyInAnyOrderElementsOf(timers);
        assertThat(queue.stream().toList()).containsExactlyInAnyOrderElementsOf(timers);
        assertThat(queue.toArray()).containsExactlyInAnyOrderElementsOf(timers);
        assertThat(queue.toArray(new Runnable[0])).containsExactlyInAnyOrderElementsOf(timers);
        assertThat(queue.containsAll(timers)).isTrue();
        assertThat(queue.toString())
                .contains(timers.stream().map(Object::toString).toList());
    }

    @Test
    void aRoomyArrayIsFilledAndEndedWithNull() {
        var array = new Runnable[Population.SIZE + 2];
        Arrays.fill(array, NOTHING);

        assertThat(queue.toArray(array)).isSameAs(array).containsAll(timers).endsWith(null, NOTHING);
    }

    @Test
    void neitherTheOriginalTaskNorNullIsFound() {
        farTimer(scheduler);

        assertThat(queue.contains(NOTHING)).isFalse();
        assertThat(queue.remove(NOTHING)).isFalse();
        assertThat(scheduler.remove(NOTHING)).isFalse();
        assertThat(queue.contains(null)).isFalse();
        assertThat(queue.remove(null)).isFalse();
        assertThat(queue.size()).isEqualTo(Population.SIZE + 1);
    }

    @Test
    void peekGivesTheEarliestEntryDueOrNot() {
        for (Runnable earliest : timers) {
            assertThat(queue.peek()).isSameAs(earliest);
            assertThat(queue.element()).isSameAs(earliest);
            assertThat(queue.remove(earliest)).isTrue();
        }

        assertThat(queue.peek()).isNull();
        assertThatThrownBy(queue::element).isInstanceOf(NoSuchElementException.class);
    }

    @Test
    void pollGivesTheDueEntriesInOrderAndNoOther() {
        near.forEach(SchedulerFixture::awaitDue);

        near.forEach(timer -> assertThat(queue.poll()).isSameAs(timer));

        assertThat(queue.poll()).isNull();
        assertHolds(far);
    }

    @Test
    void removeWithNoArgumentThrowsOnceNothingIsDue() {
        near.forEach(SchedulerFixture::awaitDue);

        near.forEach(timer -> assertThat(queue.remove()).isSameAs(timer));

        assertThatThrownBy(queue::remove).isInstanceOf(NoSuchElementException.class);
        assertHolds(far);
    }

    @Test
    void takeAndTimedPollWaitUntilAnEntryIsDue() throws Exception {
        for (int i = 0; i < near.size(); i++) {
            assertThat(i % 2 == 0 ? queue.take() : queue.poll(1, HOURS)).isSameAs(near.get(i));
            assertThat(near.get(i).getDelay(NANOSECONDS)).isNotPositive();
        }
        long start = System.nanoTime();

        assertThat(queue.poll(2, MILLISECONDS)).isNull();

        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(2));
        assertHolds(far);
    }

    @Test
    void drainToMovesTheDueEntriesInOrderUpToItsLimit() {
        near.forEach(SchedulerFixture::awaitDue);
        List<Runnable> drained = new ArrayList<>();
        int first = Math.min(3, near.size());

        assertThat(queue.drainTo(drained, 0)).isZero();
        assertThat(queue.drainTo(drained, -1)).isZero();
        assertThat(queue.drainTo(drained, 3)).isEqualTo(first);
        assertThat(queue.drainTo(drained)).isEqualTo(near.size() - first);

        assertThat(drained).isEqualTo(near);
        assertHolds(far);
    }

    @Test
    void clearDropsEverythingWithoutCancelling() {
        queue.clear();

        assertHolds(List.of());
        gate.open();
        shutDownAndAwait(scheduler);
        assertThat(timers).noneMatch(Future::isDone);
    }

    @Test
    void theIteratorIsASnapshot() {
        Iterator<Runnable> iterator = queue.iterator();
        queue.clear();
        farTimer(scheduler);

        assertThat(iterator).toIterable().containsExactlyInAnyOrderElementsOf(timers);
        assertThatThrownBy(iterator::next).isInstanceOf(NoSuchElementException.class);
    }

    @Test
    void theIteratorRemovesTheEntryThatItLastGave() {
        Iterator<Runnable> iterator = queue.iterator();
        assertThatThrownBy(iterator::remove).isInstanceOf(IllegalStateException.class);
        List<Runnable> left = new ArrayList<>(timers);

        while (iterator.hasNext()) {
            left.remove(iterator.next());
            iterator.remove();
            assertThatThrownBy(iterator::remove).isInstanceOf(IllegalStateException.class);
            assertHolds(left);
        }

        assertThat(left).isEmpty();
    }

    @Test
    void theBulkMethodsRemoveJustWhatTheyAreAskedTo() {
        assertThat(queue.removeAll(timers.subList(0, 10))).isTrue();
        assertHolds(timers.subList(10, Population.SIZE));

        assertThat(queue.retainAll(timers.subList(0, 40))).isTrue();
        assertHolds(timers.subList(10, 40));

        assertThat(queue.removeIf(timers.subList(10, 20)::contains)).isTrue();
        assertHolds(timers.subList(20, 40));
    }

    @Test
    void aRemovedTimerIsNotCancelledAndNeverRuns() {
        for (Runnable timer : timers) {
            assertThat(scheduler.remove(timer)).isTrue();
            assertThat(scheduler.remove(timer)).isFalse();
        }

        assertThat(scheduler.getTaskCount()).isOne();
        gate.open();
        shutDownAndAwait(scheduler);
        assertThat(timers).noneMatch(Future::isDone);
    }

    @Test
    void removedTimersCanBePutBackByEveryMethodAndThenRun() throws Exception {
        queue.clear();

        assertThat(queue.add(timers.get(3))).isTrue();
        assertThat(queue.offer(timers.get(2))).isTrue();
        assertThat(queue.offer(timers.get(1), 0, SECONDS)).isTrue();
        queue.put(timers.get(0));
        assertThat(queue.addAll(timers.subList(4, Population.SIZE))).isTrue();

        assertHolds(timers);
        gate.open();
        awaitCompleted(scheduler, near.size() + 1);
        assertThat(near).allMatch(Future::isDone);
        assertHolds(far);
    }

    @Test
    void cancelledTimersStayUntilPurged() {
        List<RunnableScheduledFuture<?>> live = cancelEveryOther();
        assertHolds(timers);

        scheduler.purge();

        assertHolds(live);
        assertThat(scheduler.getTaskCount()).isEqualTo(live.size() + 1);
    }

    @Test
    void shutdownSweepsCancelledTimersAndKeepsTheRest() {
        List<RunnableScheduledFuture<?>> live = cancelEveryOther();

        scheduler.shutdown();

        assertHolds(live);
    }

    @Test
    void shutdownNowReturnsEveryEntryNeitherDoneNorCancelled() {
        assertThat(scheduler.shutdownNow()).containsExactlyInAnyOrderElementsOf(timers);

        awaitTermination(scheduler);
        assertHolds(List.of());
        assertThat(timers).noneMatch(Future::isDone);
    }

    private List<RunnableScheduledFuture<?>> cancelEveryOther() {
        for (int i = 0; i < timers.size(); i += 2) {
            timers.get(i).cancel(false);
        }
        return timers.stream().filter(timer -> !timer.isCancelled()).toList();
    }

    /** The expected entries come earliest first. */
    private void assertHolds(List<? extends Runnable> expected) {
        assertThat(queue.toArray()).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(queue.size()).isEqualTo(expected.size());
        assertThat(queue.isEmpty()).isEqualTo(expected.isEmpty());
        assertThat(queue.peek()).isSameAs(expected.isEmpty() ? null : expected.get(0));
        assertThat(timers.stream().filter(queue::contains).toList()).isEqualTo(expected);
    }
}
