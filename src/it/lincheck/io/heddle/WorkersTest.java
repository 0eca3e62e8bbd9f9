package io.heddle;

import static io.heddle.ModelChecker.tries;

import java.util.Arrays;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An accepted task gets a worker while others start, fail and retire, and while the limits change. */
@Model
class WorkersTest {
    /** The only park is the one in which the keep-alive runs out. */
    @ParameterizedTest
    @EnumSource
    void retirementAgainstExecute(Kind kind) {
        tries(200)
                .expect(
                        world -> {
                            HeddleExecutor pool = timingOut(world, kind.pool(1, 1, world));
                            Task task = new Task();
                            world.afterNextPark(worker -> task.offerTo(pool));
                            world.race(world.workerStartedBy(pool::prestartCoreThread));
                            return task.fate();
                        },
                        "ran");
    }

    /** The worker that stays is waiting for the task, so it is no reason for the other to leave. */
    @ParameterizedTest
    @EnumSource
    void retirementBesideABusyWorkerAgainstExecute(Kind kind) {
        tries(250)
                .expect(
                        world -> {
                            HeddleExecutor pool = timingOut(world, kind.pool(2, 2, world));
                            Task task = new Task();
                            World.Party retiring = world.workerStartedBy(pool::prestartCoreThread);
                            World.Party busy = world.workerStartedBy(pool::prestartCoreThread);
                            pool.execute(() -> {
                                world.afterNextPark(worker -> task.offerTo(pool));
                                world.start(retiring);
                                task.awaitStart();
                            });
                            world.race(busy);
                            return task.fate();
                        },
                        "ran");
    }

    /** Each worker goes on from the slot after its last task, here across the end of a segment and a hole. */
    @Test
    void twoWorkersRunEachTaskOnce() {
        tries(150)
                .expect(
                        world -> {
                            HeddleExecutor pool = timingOut(world, Kind.QUEUE_FIRST.pool(2, 2, world));
                            World.Party first = world.workerStartedBy(pool::prestartCoreThread);
                            World.Party second = world.workerStartedBy(pool::prestartCoreThread);
                            Task[] tasks = {new Task(), new Task(), new Task(), new Task()};
                            for (Task task : tasks) {
                                pool.execute(task);
                            }
                            pool.remove(tasks[2]);
                            world.race(first, second);
                            return Arrays.stream(tasks).map(Task::fate).toList().toString();
                        },
                        "[ran, ran, never ran, ran]");
    }

    @Test
    void growthAgainstGrowth() {
        tries(150)
                .expect(
                        world -> {
                            HeddleExecutor pool = timingOut(world, Kind.GROW_FIRST.pool(0, 2, world));
                            Signal arrived = new Signal();
                            Task second = new Task(arrived::await);
                            Task first = new Task(() -> {
                                arrived.raise();
                                second.awaitStart();
                            });
                            world.race(() -> first.offerTo(pool), () -> second.offerTo(pool));
                            return first.fate() + ", " + second.fate();
                        },
                        "ran, ran");
    }

    @Test
    void twoSubmittersAgainstTheLastRoom() {
        tries(100)
                .expect(
                        world -> {
                            HeddleExecutor pool =
                                    Kind.builder(1, 1, world).queueCapacity(0).build();
                            world.workerStartedBy(pool::prestartCoreThread);
                            Task first = new Task();
                            Task second = new Task();
                            world.race(() -> first.offerTo(pool), () -> second.offerTo(pool));
                            pool.getQueue().forEach(Runnable::run);
                            return first.fate() + ", " + second.fate();
                        },
                        "ran, rejected",
                        "rejected, ran");
    }

    @ParameterizedTest
    @EnumSource
    void executeAgainstEnlarging(Kind kind) {
        tries(50)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HeddleExecutor pool = kind.pool(1, 1, world);
                            // This worker never runs, like one that is stuck.
                            world.workerStartedBy(() -> pool.execute(new Task()));
                            Task task = new Task(pool::shutdownNow);
                            world.race(() -> task.offerTo(pool), () -> pool.resize(2, 2));
                            return task.fate();
                        },
                        "ran");
    }

    /** A core worker sleeps without a time limit, so it hangs unless it sees the change or is told. */
    @Test
    void aWorkerGoingToSleepAgainstShrinking() {
        tries(150)
                .expect(
                        world -> {
                            HeddleExecutor pool = Kind.QUEUE_FIRST.pool(1, 1, world);
                            world.clock().letTimePassUntil(Kind.AFTER_EVERY_KEEP_ALIVE);
                            world.race(world.workerStartedBy(pool::prestartCoreThread), () -> pool.resize(0, 1));
                            return pool.getPoolSize() + " left";
                        },
                        "0 left");
    }

    /** If both leave, nobody parks, and the count stays at 0. */
    @Test
    void ofTwoWorkersOverTheMaximumOnlyOneLeaves() {
        tries(100)
                .expect(
                        world -> {
                            HeddleExecutor pool = Kind.GROW_FIRST.pool(2, 2, world);
                            World.Party first = world.workerStartedBy(pool::prestartCoreThread);
                            World.Party second = world.workerStartedBy(pool::prestartCoreThread);
                            pool.resize(1, 1);
                            int[] left = new int[1];
                            world.afterNextPark(survivor -> {
                                left[0] = pool.parts().state.workerCount();
                                pool.shutdown();
                            });
                            world.race(first, second);
                            return left[0] + " left";
                        },
                        "1 left");
    }

    /** A submitter that finds the only place reserved relies on it, though its thread may never be made. */
    @ParameterizedTest
    @EnumSource
    void executeAgainstAFailingThreadFactory(Kind kind) {
        tries(75)
                .expect(
                        world -> {
                            Thread prestarter = Thread.currentThread();
                            AtomicBoolean failed = new AtomicBoolean();
                            ThreadFactory failsOnce =
                                    worker -> Thread.currentThread() == prestarter && !failed.getAndSet(true)
                                            ? null
                                            : world.newThread(worker);
                            HeddleExecutor pool = timingOut(world, kind.pool(1, 1, failsOnce));
                            Task task = new Task();
                            world.race(pool::prestartCoreThread, () -> task.offerTo(pool));
                            return task.fate();
                        },
                        "ran");
    }

    @Test
    void replacingAFailedWorkerAgainstShutdown() {
        tries(150)
                .expect(
                        world -> {
                            HeddleExecutor pool = Kind.QUEUE_FIRST.pool(1, 1, world);
                            World.Party worker = world.workerStartedBy(() -> pool.execute(() -> {
                                throw new ArithmeticException();
                            }));
                            Task task = new Task();
                            pool.execute(task);
                            World.Party dying = () -> {
                                try {
                                    worker.act();
                                } catch (ArithmeticException expected) {
                                    task.meet("outlived the failure");
                                }
                            };
                            world.race(dying, pool::shutdown);
                            return task.fateOnceTerminated(pool);
                        },
                        "outlived the failure and ran",
                        "ran and outlived the failure");
    }

    /** Every worker retires as soon as it is idle, which ends the scenario with no shutdown to rescue a task. */
    static HeddleExecutor timingOut(World world, HeddleExecutor pool) {
        pool.allowCoreThreadTimeOut(true);
        world.clock().letTimePassUntil(Kind.AFTER_EVERY_KEEP_ALIVE);
        return pool;
    }
}
