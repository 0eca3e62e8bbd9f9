package io.heddle;

import static io.heddle.ModelChecker.tries;

import io.heddle.internal.sync.Parker;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A task that races with a shutdown meets exactly one fate, and the pool terminates. */
@Model
class ShutdownTest {
    @ParameterizedTest
    @EnumSource
    void queueingAgainstShutdown(Kind kind) {
        tries(100).withLongScans().expect(world -> againstShutdown(world, kind.pool(0, 1, world)), "ran", "rejected");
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
                .withLongScans()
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
                .withLongScans()
                .expect(
                        world -> {
                            HeddleExecutor pool = Kind.builder(1, 1, world)
                                    .taskDecorator(task -> task)
                                    .build();
                            Task task = new Task();
                            raceForTheLastTask(world, pool, task, () -> {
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
                            Task task = new Task();
                            raceForTheLastTask(world, pool, task, world.workerStartedBy(pool::prestartCoreThread));
                            return task.fateOnceTerminated(pool);
                        },
                        "ran");
    }

    /**
     * Only an idle worker looks at the queue before it takes from it, and so can stay for a task that is gone. The task
     * and the shutdown therefore come just as a worker parks, and that worker leads.
     */
    private static void raceForTheLastTask(World world, HeddleExecutor pool, Task task, World.Party rival)
            throws Exception {
        world.clock().atNextPark(() -> {
            pool.getQueue().add(task);
            pool.shutdown();
            world.start(rival);
        });
        world.race(world.workerStartedBy(pool::prestartCoreThread));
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

    /** The shutdown wakes both, and the one that does not get the task may already have decided to stay for it. */
    @ParameterizedTest
    @EnumSource
    void twoSleepingWorkersAgainstTheLastTaskAndShutdown(Kind kind) {
        tries(100)
                .expect(
                        world -> {
                            HeddleExecutor pool = kind.pool(2, 2, world);
                            World.Party first = world.workerStartedBy(pool::prestartCoreThread);
                            World.Party second = world.workerStartedBy(pool::prestartCoreThread);
                            Task task = new Task();
                            world.behindASleeper(second, sleeper -> {
                                pool.execute(task);
                                pool.shutdown();
                            });
                            world.race(first);
                            return task.fateOnceTerminated(pool);
                        },
                        "ran");
    }

    /** The worker stays while a handler may yet queue its task, and has to be told if the handler does not. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRetiringWorkerAgainstTheEndOfAHandler(boolean queuesTheTask) {
        tries(150)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HeddleExecutor pool =
                                    new HeddleExecutor(1, 1, 0, TimeUnit.SECONDS, Queues.bounded(1), world);
                            World.Party worker = world.workerStartedBy(pool::prestartCoreThread);
                            pool.execute(new Task());
                            pool.setRejectedExecutionHandler((rejected, full) -> {
                                pool.getQueue().clear();
                                pool.shutdown();
                                world.raceFromHere(worker);
                                if (queuesTheTask) {
                                    pool.getQueue().add(rejected);
                                }
                            });
                            Task task = new Task();
                            world.race(() -> task.offerTo(pool));
                            return task.fateOnceTerminated(pool);
                        },
                        queuesTheTask ? "ran" : "never ran");
    }

    private static void force(Runnable task, ThreadPoolExecutor pool) {
        HeddleQueue<Runnable> queue = (HeddleQueue<Runnable>) pool.getQueue();
        queue.setCapacity(2);
        queue.add(task);
    }
}
