package io.heddle.contract;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.heddle.HeddleQueue;
import io.heddle.testing.Gate;
import io.heddle.testing.OnBothClasses;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.Subject;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every kind of {@code BlockingQueue} plugs in, and keeps its own character. */
class QueueKindsTest extends PoolFixture {
    static Stream<Arguments> storingQueues() {
        return Stream.of(Subject.JDK, Subject.HEDDLE)
                .flatMap(subject -> Stream.<BlockingQueue<Runnable>>of(
                                new ArrayBlockingQueue<>(500),
                                new LinkedBlockingQueue<>(),
                                new LinkedBlockingDeque<>(),
                                new LinkedTransferQueue<>(),
                                new PriorityBlockingQueue<>(),
                                delayQueue(),
                                new HeddleQueue<>())
                        .map(queue -> arguments(subject, named(queue.getClass().getSimpleName(), queue))));
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("storingQueues")
    void everyTaskRunsOnce(Subject subject, BlockingQueue<Runnable> queue) {
        var pool = pool(subject, 3, 3).queue(queue).build();
        List<Due> tasks = Stream.generate(() -> new Due(0)).limit(500).toList();

        tasks.forEach(pool::execute);
        shutDownAndAwait(pool);

        assertThat(tasks).extracting(Probe::runs).containsOnly(1);
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("storingQueues")
    void queuedTasksCanBeRemovedOrHandedBack(Subject subject, BlockingQueue<Runnable> queue) {
        var pool = pool(subject, 1, 1).queue(queue).build();
        occupy(pool);
        var removed = new Due(0);
        var handedBack = new Due(0);
        pool.execute(removed);
        pool.execute(handedBack);

        assertThat(pool.remove(removed)).isTrue();
        assertThat(pool.shutdownNow()).containsExactly(handedBack);
    }

    @OnBothClasses
    void aPriorityQueueDecidesTheOrder(Subject subject) {
        record Ranked(int rank, List<Integer> order) implements Runnable {
            @Override
            public void run() {
                order.add(rank);
            }
        }
        var queue = new PriorityBlockingQueue<Runnable>(4, Comparator.comparingInt(task -> ((Ranked) task).rank()));
        var pool = pool(subject, 1, 1).queue(queue).build();
        Gate gate = occupy(pool);
        List<Integer> order = new CopyOnWriteArrayList<>();

        IntStream.of(3, 1, 4, 2).forEach(rank -> pool.execute(new Ranked(rank, order)));
        gate.open();
        shutDownAndAwait(pool);

        assertThat(order).containsExactly(1, 2, 3, 4);
    }

    @OnBothClasses
    void aDelayQueueHoldsBackTasksThatAreNotDue(Subject subject) {
        var pool = pool(subject, 1, 1).queue(delayQueue()).build();
        pool.prestartCoreThread();
        var far = new Due(HOURS.toNanos(1));
        var near = new Due(MILLISECONDS.toNanos(5));

        pool.execute(far);
        pool.execute(near);
        near.awaitRun();

        assertThat(pool.shutdownNow())
                .as("handed back, though drainTo leaves it")
                .containsExactly(far);
        awaitTermination(pool);
        assertThat(far.runs()).isZero();
    }

    @OnBothClasses
    void afterShutdownAllWorkersEndOnceTheLastDelayedTaskHasRun(Subject subject) {
        var pool = pool(subject, 3, 3).queue(delayQueue()).build();
        pool.prestartAllCoreThreads();
        var task = new Due(MILLISECONDS.toNanos(20));
        pool.execute(task);

        shutDownAndAwait(pool);

        assertThat(task.runs()).isOne();
    }

    @OnBothClasses
    void theLastWorkerOutlivesItsKeepAliveWhileADelayedTaskWaits(Subject subject) {
        var pool = pool(subject, 0, 1).queue(delayQueue()).keepAliveMillis(1).build();
        var task = new Due(MILLISECONDS.toNanos(40));

        pool.execute(task);

        Thread runner = task.awaitRun();
        assertThat(threads.made()).containsExactly(runner);
    }

    @OnBothClasses
    void aSynchronousQueueHandsOffToAnIdleWorkerOrElseGrows(Subject subject) {
        var pool = pool(subject, 0, 2).queue(new SynchronousQueue<>()).build();
        pool.execute(NOTHING);
        awaitCompleted(pool, 1);
        threads.awaitAllParked();

        occupy(pool);
        assertThat(pool.getPoolSize()).isOne();

        occupy(pool);
        assertThat(pool.getPoolSize()).isEqualTo(2);

        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
    }

    @OnBothClasses
    void aSubclassThatOverridesTakeCanMakeThePoolLastInFirstOut(Subject subject) {
        var stack = new LinkedBlockingDeque<Runnable>() {
            @Override
            public Runnable take() throws InterruptedException {
                return takeLast();
            }
        };
        var pool = pool(subject, 1, 1).queue(stack).build();
        Gate gate = occupy(pool);
        List<Integer> order = new CopyOnWriteArrayList<>();

        IntStream.of(1, 2, 3).forEach(number -> pool.execute(() -> order.add(number)));
        gate.open();
        shutDownAndAwait(pool);

        assertThat(order).containsExactly(3, 2, 1);
    }

    @OnBothClasses
    void aSubclassThatOverridesOfferCanMakeThePoolGrowBeforeItQueues(Subject subject) {
        var queue = new LinkedTransferQueue<Runnable>() {
            @Override
            public boolean offer(Runnable task) {
                return tryTransfer(task);
            }
        };
        var pool = pool(subject, 1, 2)
                .queue(queue)
                .handler((task, executor) -> queue.put(task))
                .build();
        Gate gate = occupy(pool);
        occupy(pool);
        var overflow = new Probe();

        pool.execute(overflow);

        assertThat(pool.getPoolSize()).isEqualTo(2);
        assertThat(pool.getQueue()).containsExactly(overflow);
        gate.open();
        assertThat(overflow.awaitRun()).isSameAs(gate.awaitArrival());
    }

    @OnBothClasses
    void anExceptionFromOfferReachesTheSubmitterAndHarmsNothing(Subject subject) {
        var pool = pool(subject, 1, 1).queue(new PriorityBlockingQueue<>()).build();
        Gate gate = occupy(pool);

        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(ClassCastException.class);

        pool.execute(new Due(0));
        gate.open();
        shutDownAndAwait(pool);
        assertThat(pool.getCompletedTaskCount()).isEqualTo(2);
    }

    @SuppressWarnings("unchecked") // Only Due tasks go into it.
    private static BlockingQueue<Runnable> delayQueue() {
        return (BlockingQueue<Runnable>) (BlockingQueue<?>) new DelayQueue<Due>();
    }

    /** A task that every kind of queue accepts. */
    private static final class Due extends Probe implements Delayed {
        private final long deadline;

        Due(long delayNanos) {
            deadline = System.nanoTime() + delayNanos;
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(deadline - System.nanoTime(), NANOSECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.signum(deadline - ((Due) other).deadline);
        }
    }
}
