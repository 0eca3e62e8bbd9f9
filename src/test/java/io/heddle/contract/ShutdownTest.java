package io.heddle.contract;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.Gate;
import io.heddle.testing.OnBothClasses;
import io.heddle.testing.OnEveryPool;
import io.heddle.testing.OnHeddle;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.Subject;
import io.heddle.testing.Waits;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;

/** {@code shutdown}, {@code shutdownNow} and the road to termination. */
class ShutdownTest extends PoolFixture {
    private record State(boolean shutdown, boolean terminating, boolean terminated) {
        static final State RUNNING = new State(false, false, false);
        static final State TERMINATING = new State(true, true, false);
        static final State TERMINATED = new State(true, false, true);

        static State of(ThreadPoolExecutor pool) {
            return new State(pool.isShutdown(), pool.isTerminating(), pool.isTerminated());
        }
    }

    @OnEveryPool
    void shutdownReturnsAtOnceRefusesNewTasksAndRunsTheBacklog(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        Gate gate = occupy(pool);
        var backlog = new Probe();
        pool.execute(backlog);
        assertThat(State.of(pool)).isEqualTo(State.RUNNING);

        pool.shutdown();

        assertThat(State.of(pool)).isEqualTo(State.TERMINATING);
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(RejectedExecutionException.class);
        gate.open();
        awaitTermination(pool);
        assertThat(State.of(pool)).isEqualTo(State.TERMINATED);
        assertThat(backlog.runs()).isOne();
    }

    @OnEveryPool
    void shutdownEndsIdleWorkers(Subject subject) {
        var pool = pool(subject, 4, 4).build();
        pool.prestartAllCoreThreads();
        threads.awaitAllParked();

        shutDownAndAwait(pool);

        eventually(() -> assertThat(threads.alive()).isEmpty());
    }

    @OnEveryPool
    void anUnusedPoolHasTerminatedByTheTimeShutdownReturns(Subject subject) {
        var hook = new Probe();
        var pool = pool(subject, 2, 2).terminated(self -> hook.run()).build();

        pool.shutdown();

        assertThat(hook.runs()).isOne();
        assertThat(State.of(pool)).isEqualTo(State.TERMINATED);
        assertThat(threads.made()).isEmpty();
    }

    @OnEveryPool
    void shutdownNowInterruptsRunningTasksAndHandsBackTheRestUncancelled(Subject subject) {
        var pool = pool(subject, 2, 2).build();
        Gate first = occupy(pool);
        Gate second = occupy(pool);
        var task = new Probe();
        pool.execute(task);
        Future<?> future = pool.submit(task);

        List<Runnable> handedBack = pool.shutdownNow();

        assertThat(handedBack.toArray()).containsExactly(task, future);
        assertThat(pool.getQueue()).isEmpty();
        first.awaitInterrupt();
        second.awaitInterrupt();
        awaitTermination(pool);
        assertThat(future).isNotDone();
        assertThat(task.runs()).isZero();
    }

    @OnEveryPool
    void shutdownNowInterruptsATaskWhoseThreadHasOnlyJustStarted(Subject subject) {
        for (int round = 0; round < 50; round++) {
            var pool = pool(subject, 1, 1).build();
            Gate gate = cleanup.gate();

            pool.execute(gate);
            assertThat(pool.shutdownNow()).isEmpty();

            gate.awaitInterrupt();
        }
    }

    @OnEveryPool
    void aTaskThatRacesShutdownNowIsInterruptedHandedBackOrRejected(Subject subject) {
        for (int round = 0; round < 50; round++) {
            var pool = pool(subject, round % 2, 1).build();
            Gate task = cleanup.gate();
            var ready = new CountDownLatch(1);
            var submitter = cleanup.runInBackground(() -> {
                ready.countDown();
                pool.execute(task);
            });
            await(ready);

            boolean handedBack = pool.shutdownNow().contains(task);
            boolean rejected = submitter.thrown() instanceof RejectedExecutionException;
            awaitTermination(pool);

            assertThat(List.of(handedBack, rejected, task.wasInterrupted())).containsOnlyOnce(true);
        }
    }

    @OnBothClasses
    void shutdownNowDrainsAndThenRemovesLeftoversOneByOne(Subject subject) {
        List<String> calls = new CopyOnWriteArrayList<>();
        var drainsOnlyOne = new LinkedBlockingQueue<Runnable>() {
            @Override
            public int drainTo(Collection<? super Runnable> target) {
                calls.add("drainTo");
                return drainTo(target, 1);
            }

            @Override
            public boolean remove(Object task) {
                calls.add("remove");
                return super.remove(task);
            }
        };
        var pool = pool(subject, 1, 1).queue(drainsOnlyOne).build();
        occupy(pool);
        List<Probe> tasks = List.of(new Probe(), new Probe(), new Probe());
        tasks.forEach(pool::execute);

        assertThat(pool.shutdownNow()).containsExactlyElementsOf(tasks);
        assertThat(calls).containsExactly("drainTo", "remove", "remove");
    }

    @OnEveryPool
    void aStoppedPoolWaitsForATaskThatIgnoresTheInterrupt(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        Gate gate = cleanup.stubbornGate();
        pool.execute(gate);
        gate.awaitArrival();

        pool.shutdownNow();
        gate.awaitInterrupt();

        assertThat(State.of(pool)).isEqualTo(State.TERMINATING);
        gate.open();
        awaitTermination(pool);
    }

    @OnEveryPool
    void repeatedShutdownCallsAreHarmlessAndTerminatedRunsOnce(Subject subject) {
        var hook = new Probe();
        var pool = pool(subject, 3, 3).terminated(self -> hook.run()).build();
        pool.prestartAllCoreThreads();

        pool.shutdown();
        pool.shutdown();
        pool.shutdownNow();
        pool.shutdown();
        awaitTermination(pool);
        pool.shutdown();

        assertThat(pool.shutdownNow()).isEmpty();
        threads.made().forEach(Waits::awaitDeath);
        assertThat(State.of(pool)).isEqualTo(State.TERMINATED);
        assertThat(hook.runs()).isOne();
    }

    @OnEveryPool
    void insideTerminatedThePoolIsStillTerminating(Subject subject) {
        List<Object> seen = new CopyOnWriteArrayList<>();
        var pool = pool(subject, 1, 1)
                .terminated(self -> {
                    seen.add(State.of(self));
                    try {
                        seen.add(self.awaitTermination(0, SECONDS));
                    } catch (InterruptedException e) {
                        seen.add(e);
                    }
                })
                .build();

        pool.shutdown();

        assertThat(seen).containsExactly(State.TERMINATING, false);
    }

    @OnEveryPool
    void ifTerminatedThrowsThePoolTerminatesAndTheCallerSeesTheException(Subject subject) {
        var failure = new IllegalStateException();
        var pool =
                pool(subject, 1, 1).terminated(self -> throwing(failure).run()).build();

        assertThatThrownBy(pool::shutdown).isSameAs(failure);

        assertThat(State.of(pool)).isEqualTo(State.TERMINATED);
    }

    @OnHeddle
    void ifTerminatedThrowsShutdownNowStillHandsBackItsTasks(Subject subject) {
        var failure = new IllegalStateException();
        var pool =
                pool(subject, 1, 1).terminated(self -> throwing(failure).run()).build();
        pool.getQueue().add(NOTHING);

        assertThat(cleanup.inBackground(pool::shutdownNow).result()).containsExactly(NOTHING);

        assertThat(cleanup.callerThreads().takeUncaught().thrown()).isSameAs(failure);
    }

    @OnEveryPool
    void ifTerminatedThrowsOnTheLastWorkerItsHandlerSeesTheException(Subject subject) {
        var failure = new IllegalStateException();
        var pool =
                pool(subject, 1, 1).terminated(self -> throwing(failure).run()).build();
        Gate gate = occupy(pool);

        pool.shutdown();
        gate.open();

        awaitTermination(pool);
        assertThat(threads.takeUncaught().thrown()).isSameAs(failure);
    }

    @OnEveryPool
    void awaitTerminationTakesANonPositiveTimeoutAsNoWait(Subject subject) throws Exception {
        var pool = pool(subject, 1, 1).build();

        for (boolean terminated : new boolean[] {false, true}) {
            for (long timeout : new long[] {Long.MIN_VALUE, Long.MIN_VALUE + 1, -1, 0}) {
                assertThat(pool.awaitTermination(timeout, NANOSECONDS)).isEqualTo(terminated);
                assertThat(pool.awaitTermination(timeout, DAYS)).isEqualTo(terminated);
            }
            pool.shutdown();
        }
    }

    @OnEveryPool
    void awaitTerminationNeverTimesOutEarlyEvenIfUnparked(Subject subject) throws Exception {
        var pool = pool(subject, 1, 1).build();
        long timeout = MILLISECONDS.toNanos(15);
        LockSupport.unpark(Thread.currentThread());
        long start = System.nanoTime();

        assertThat(pool.awaitTermination(timeout, NANOSECONDS)).isFalse();

        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(timeout);
    }

    @OnEveryPool
    void terminationReleasesEveryWaiterHoweverLongItsTimeout(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        var first = cleanup.inBackground(() -> pool.awaitTermination(Long.MAX_VALUE, DAYS));
        var second = cleanup.inBackground(() -> pool.awaitTermination(1, HOURS));
        awaitParked(first.thread());
        awaitParked(second.thread());

        pool.shutdown();

        assertThat(first.result()).isTrue();
        assertThat(second.result()).isTrue();
    }

    @OnEveryPool
    void awaitTerminationIsInterruptible(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        var waiter = cleanup.inBackground(() -> pool.awaitTermination(1, HOURS));
        awaitParked(waiter.thread());

        waiter.thread().interrupt();

        assertThat(waiter.thrown()).isInstanceOf(InterruptedException.class);
    }

    @OnEveryPool
    void awaitTerminationOfATerminatedPoolIgnoresAPendingInterrupt(Subject subject) throws Exception {
        var pool = pool(subject, 1, 1).build();
        pool.shutdown();

        Thread.currentThread().interrupt();

        assertThat(pool.awaitTermination(1, HOURS)).isTrue();
        assertThat(Thread.interrupted()).isTrue();
    }
}
