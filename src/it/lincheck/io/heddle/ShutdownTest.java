package io.heddle;

import static io.heddle.ModelChecker.tries;

import io.heddle.internal.sync.Parker;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A task that races with a shutdown meets exactly one fate, and the pool terminates. */
@Model
class ShutdownTest {
    @ParameterizedTest
    @EnumSource
    void queueingAgainstShutdown(Kind kind) {
        tries(100).expect(world -> againstShutdown(world, kind.pool(0, 1, world)), "ran", "rejected");
    }

    @Test
    void startingAWorkerAgainstShutdown() {
        tries(100).expect(world -> againstShutdown(world, Kind.QUEUE_FIRST.pool(1, 1, world)), "ran", "rejected");
    }

    private static String againstShutdown(World world, HeddleExecutor pool) throws Exception {
        Task task = new Task();
        world.race(() -> task.offerTo(pool), pool::shutdown);
        return task.fateOnceTerminated(pool);
    }

    @ParameterizedTest
    @EnumSource
    void executeAgainstShutdownNow(Kind kind) {
        tries(100)
                .expect(
                        world -> {
                            HeddleExecutor pool = kind.pool(0, 1, world);
                            Task task = new Task();
                            world.race(
                                    () -> task.offerTo(pool),
                                    () -> pool.shutdownNow().forEach(queued -> task.meet("handed back")));
                            return task.fateOnceTerminated(pool);
                        },
                        "ran",
                        "rejected",
                        "handed back");
    }

    @Test
    void aWorkerGoingToSleepAgainstShutdown() {
        tries(150)
                .expect(
                        world -> {
                            HeddleExecutor pool = Kind.QUEUE_FIRST.pool(1, 1, world);
                            world.race(world.workerStartedBy(pool::prestartCoreThread), pool::shutdown);
                            return pool.isTerminated() ? "terminated" : "not terminated";
                        },
                        "terminated");
    }

    /** The worker has been woken for the task, but is still idle when the shutdown looks at it. */
    @Test
    void theInterruptForAnIdleWorkerNeverReachesATask() {
        tries(150)
                .expect(
                        world -> {
                            HeddleExecutor pool = Kind.QUEUE_FIRST.pool(1, 1, world);
                            Signal shutDown = new Signal();
                            boolean[] interrupted = new boolean[1];
                            Task task = new Task(() -> {
                                shutDown.await();
                                interrupted[0] = Thread.currentThread().isInterrupted();
                            });
                            world.afterNextPark(worker -> {
                                pool.execute(task);
                                pool.shutdown();
                                shutDown.raise();
                            });
                            world.race(world.workerStartedBy(pool::prestartCoreThread));
                            return interrupted[0] ? "interrupted" : task.fateOnceTerminated(pool);
                        },
                        "ran");
    }

    /** With a decorator, a removal takes the same way out as a submitter that withdraws its task. */
    @Test
    void withdrawingTheLastTaskAgainstTheWorkerThatStaysForIt() {
        tries(150)
                .expect(
                        world -> {
                            HeddleExecutor pool = Kind.builder(1, 1, world)
                                    .taskDecorator(task -> task)
                                    .build();
                            Task task = new Task();
                            World.Party worker = world.workerStartedBy(() -> pool.execute(task));
                            pool.shutdown();
                            world.race(worker, () -> {
                                if (pool.remove(task)) {
                                    task.meet("removed");
                                }
                            });
                            return task.fateOnceTerminated(pool);
                        },
                        "ran",
                        "removed");
    }

    /** The task ends only by an interrupt, so one that the worker cleared is a hang. */
    @Test
    void aTaskThatIsStartingAgainstShutdownNow() {
        tries(100)
                .expect(
                        world -> {
                            HeddleExecutor pool = Kind.GROW_FIRST.pool(1, 1, world);
                            Task task = new Task(() -> Parker.system.park(pool, Parker.FOREVER));
                            World.Party worker = world.workerStartedBy(() -> pool.execute(task));
                            world.race(worker, () -> pool.shutdownNow().forEach(queued -> task.meet("handed back")));
                            return task.fateOnceTerminated(pool);
                        },
                        "ran",
                        "handed back");
    }

    /** A worker that saw the last task in the queue waits for it, and has to be told that the other took it. */
    @Test
    void twoWorkersAgainstTheLastTaskAfterShutdown() {
        tries(100)
                .expect(
                        world -> {
                            HeddleExecutor pool = Kind.QUEUE_FIRST.pool(2, 2, world);
                            World.Party first = world.workerStartedBy(pool::prestartCoreThread);
                            World.Party second = world.workerStartedBy(pool::prestartCoreThread);
                            Task task = new Task();
                            pool.execute(task);
                            pool.shutdown();
                            world.race(first, second);
                            return task.fateOnceTerminated(pool);
                        },
                        "ran");
    }

    @Test
    void aHandlerThatQueuesTheTaskAgainstShutdown() {
        tries(100)
                .expect(
                        world -> {
                            HeddleExecutor pool = new HeddleExecutor(
                                    1, 1, 0, TimeUnit.SECONDS, Queues.bounded(1), world, ShutdownTest::force);
                            World.Party worker = world.workerStartedBy(pool::prestartCoreThread);
                            pool.execute(new Task());
                            Task task = new Task();
                            world.race(() -> task.offerTo(pool), () -> {
                                pool.shutdown();
                                worker.act();
                            });
                            return task.fateOnceTerminated(pool);
                        },
                        "ran",
                        "rejected");
    }

    private static void force(Runnable task, ThreadPoolExecutor pool) {
        HeddleQueue<Runnable> queue = (HeddleQueue<Runnable>) pool.getQueue();
        queue.setCapacity(2);
        queue.add(task);
    }
}
