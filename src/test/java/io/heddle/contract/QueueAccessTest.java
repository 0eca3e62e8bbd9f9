package io.heddle.contract;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.Gate;
import io.heddle.testing.OnBothClasses;
import io.heddle.testing.OnEveryPool;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.Subject;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The queue belongs to the user, who sees in it, and everywhere else, the very objects given to the pool. */
class QueueAccessTest extends PoolFixture {
    @OnEveryPool
    void getQueueIsTheCallersOwnQueueHoldingTheVeryTasks(Subject subject) {
        var queue = subject.newQueue();
        var pool = pool(subject, 1, 1).queue(queue).build();
        occupy(pool);
        var task = new Probe();

        pool.execute(task);
        Future<?> future = pool.submit(NOTHING);

        assertThat(pool.getQueue()).isSameAs(queue);
        assertThat(queue.toArray()).containsExactly(task, future);
    }

    @OnEveryPool
    void aWorkerTakesOneTaskAtATime(Subject subject) {
        var pool = pool(subject, 1, 1).build();
        Gate first = occupy(pool);
        Gate second = cleanup.gate();
        pool.execute(second);
        List<Probe> rest = Stream.generate(Probe::new).limit(100).toList();
        rest.forEach(pool::execute);

        first.open();
        second.awaitArrival();

        assertThat(pool.getQueue()).containsExactlyElementsOf(rest);
    }

    @OnEveryPool
    void theHooksGetTheVeryTasks(Subject subject) {
        List<Object> seen = new CopyOnWriteArrayList<>();
        var pool = pool(subject, 1, 1)
                .beforeExecute((thread, task) -> seen.add(task))
                .afterExecute((task, thrown) -> seen.add(task))
                .build();
        var task = new Probe();

        pool.execute(task);
        Future<?> future = pool.submit(NOTHING);
        shutDownAndAwait(pool);

        assertThat(seen).containsExactly(task, task, future, future);
    }

    @OnEveryPool
    void tasksPutStraightIntoTheQueueAreRunByAnIdleWorker(Subject subject) throws Exception {
        var pool = pool(subject, 1, 1).build();
        pool.prestartCoreThread();
        threads.awaitAllParked();
        var task = new Probe();

        pool.getQueue().put(task);

        assertThat(threads.made()).containsExactly(task.awaitRun());
    }

    @OnEveryPool
    void tasksInTheQueueBeforeThePoolWasMadeAreRun(Subject subject) {
        var queue = subject.newQueue();
        var task = new Probe();
        queue.add(task);

        pool(subject, 1, 1).queue(queue).build().prestartCoreThread();

        assertThat(threads.made()).containsExactly(task.awaitRun());
    }

    @OnBothClasses
    void aCoreWorkerWaitsOnlyInTake(Subject subject) {
        var queue = new WatchedQueue();

        runTasksAndGoIdle(pool(subject, 1, 1).queue(queue).build());

        assertThat(queue.calls).containsOnly("take");
    }

    @OnBothClasses
    void aWorkerAboveCoreWaitsOnlyInTheTimedPoll(Subject subject) {
        var queue = new WatchedQueue();

        runTasksAndGoIdle(pool(subject, 0, 1).queue(queue).build());

        assertThat(queue.calls).containsOnly("timed poll");
    }

    @OnBothClasses
    void aCoreWorkerThatMayTimeOutWaitsOnlyInTheTimedPoll(Subject subject) {
        var queue = new WatchedQueue();
        var pool = pool(subject, 1, 1).queue(queue).build();
        pool.allowCoreThreadTimeOut(true);

        runTasksAndGoIdle(pool);

        assertThat(queue.calls).containsOnly("timed poll");
    }

    @OnBothClasses
    void theBacklogAfterShutdownIsNotFetchedWithThePlainPoll(Subject subject) {
        var queue = new WatchedQueue();
        var pool = pool(subject, 1, 1).queue(queue).build();
        Gate gate = occupy(pool);
        pool.execute(NOTHING);

        pool.shutdown();
        gate.open();
        awaitTermination(pool);

        assertThat(queue.calls).containsOnly("take");
    }

    private void runTasksAndGoIdle(ThreadPoolExecutor pool) {
        for (int i = 0; i < 10; i++) {
            pool.execute(NOTHING);
        }
        awaitCompleted(pool, 10);
        threads.awaitAllParked();
    }

    private static final class WatchedQueue extends LinkedBlockingQueue<Runnable> {
        private static final long serialVersionUID = 1;

        final Set<String> calls = ConcurrentHashMap.newKeySet();

        @Override
        public Runnable take() throws InterruptedException {
            calls.add("take");
            return super.take();
        }

        @Override
        public Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
            calls.add("timed poll");
            return super.poll(timeout, unit);
        }

        @Override
        public Runnable poll() {
            calls.add("poll");
            return super.poll();
        }
    }
}
