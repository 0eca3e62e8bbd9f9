package io.heddle;

import static io.heddle.ModelChecker.tries;

import io.heddle.internal.pool.Spares;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The hand-over from one task of a key to the next, and the tickets of sorted tasks. A task that is stranded is a hang. */
@Model
class LanesTest {
    private static final String KEY = "key";

    /** What the tasks of one key did, in order. It has no lock of its own, so tasks that overlap show. */
    private static final class Log {
        private String text = "";

        Task task(String name, Runnable afterwards) {
            return new Task(() -> {
                text += "(" + name;
                text += ")";
                afterwards.run();
            });
        }

        Task taskThatWaits(String name, Signal signal) {
            return new Task(() -> {
                text += "(" + name;
                signal.await();
                text += ")";
            });
        }

        Task task(String name) {
            return task(name, () -> {});
        }

        String onceTerminated(HeddleExecutor pool) {
            return pool.isTerminated() ? text : "not terminated";
        }
    }

    /** How the next task of a key gets to a worker. */
    enum Way {
        IN_ONE_TURN,
        THROUGH_THE_QUEUE,
        SORTED
    }

    /** The model's clock stands still, so tasks are tiny unless time has passed since the worker was made. */
    private static World.Party workerStartedBy(World.Party action, Way way, World world) throws Exception {
        World.Party worker = world.workerStartedBy(action);
        if (way == Way.THROUGH_THE_QUEUE) {
            world.clock().tick(100_000);
        }
        return worker;
    }

    private static HeddleExecutor pool(int threads, World world) {
        return Kind.builder(threads, threads, world)
                .otherTenants(Share.ofWeight(1).withMaxThreads(1))
                .build();
    }

    private static Lane keyOf(HeddleExecutor pool, Way way) {
        return pool.lane().priority(way == Way.SORTED ? 1 : 0).inOrder(KEY);
    }

    /** The submitter may find the key open, closing or gone. */
    @ParameterizedTest
    @EnumSource
    void aSubmitterAgainstTheEndOfTheKeysLastTask(Way way) {
        tries(200)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(2, world);
                            Lane key = keyOf(pool, way);
                            var log = new Log();
                            World.Party worker = workerStartedBy(() -> key.execute(log.task("a")), way, world);
                            world.race(() -> key.execute(log.task("b", pool::shutdown)), worker);
                            return log.onceTerminated(pool);
                        },
                        "(a)(b)");
    }

    /** A task that has started waits for both submissions, so the other must become its follower and get no thread. */
    @Test
    void twoSubmittersOfANewKey() {
        tries(200)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(2, world);
                            Lane key = keyOf(pool, Way.IN_ONE_TURN);
                            var log = new Log();
                            Signal firstIsIn = new Signal();
                            Signal bothAreIn = new Signal();
                            world.race(
                                    () -> {
                                        key.execute(log.taskThatWaits("a", bothAreIn));
                                        firstIsIn.raise();
                                    },
                                    () -> {
                                        key.execute(log.taskThatWaits("b", bothAreIn));
                                        firstIsIn.await();

                                        bothAreIn.raise();
                                        pool.shutdown();
                                    });
                            return log.onceTerminated(pool) + (pool.getLargestPoolSize() > 1 ? " on two threads" : "");
                        },
                        "(a)(b)",
                        "(b)(a)");
    }

    /** The rival's task may come anywhere, but the two of one submitter keep their order. */
    @Test
    void twoSubmittersKeepTheirOrders() {
        tries(100)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(2, world);
                            Lane key = keyOf(pool, Way.IN_ONE_TURN);
                            var log = new Log();
                            Signal twoAreIn = new Signal();
                            world.race(
                                    () -> {
                                        key.execute(log.task("a"));
                                        key.execute(log.task("b"));
                                        twoAreIn.raise();
                                    },
                                    () -> {
                                        key.execute(log.task("rival"));
                                        twoAreIn.await();
                                        pool.shutdown();
                                    });
                            return log.onceTerminated(pool);
                        },
                        "(rival)(a)(b)",
                        "(a)(rival)(b)",
                        "(a)(b)(rival)");
    }

    /** The cancelled task may be a follower, ready, in the worker's hand or running. */
    @ParameterizedTest
    @EnumSource
    void aCancellationAgainstTheHandOver(Way way) {
        tries(300)
                .ledByEachOf(2)
                .withLongScans()
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(1, world);
                            Lane key = keyOf(pool, way);
                            var log = new Log();
                            World.Party worker = workerStartedBy(() -> key.execute(log.task("a")), way, world);
                            CompletableFuture<Void> second = key.run(log.task("b"));
                            key.execute(log.task("c", pool::shutdown));
                            world.race(() -> second.cancel(false), worker);
                            return log.onceTerminated(pool);
                        },
                        "(a)(c)",
                        "(a)(b)(c)");
    }

    /**
     * Whoever cancels the holder passes the key on, and has to wake the worker. After a shutdown that worker must not
     * leave while the follower is on the move.
     */
    @ParameterizedTest
    @CsvSource({"THROUGH_THE_QUEUE, true", "SORTED, false"})
    void cancellingAQueuedHolderAgainstTheWorker(Way way, boolean isShutDown) {
        tries(120)
                .ledByEachOf(2)
                .withLongScans()
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(1, world);
                            Lane key = keyOf(pool, way);
                            var log = new Log();
                            World.Party worker = workerStartedBy(pool::prestartCoreThread, way, world);
                            CompletableFuture<Void> holder = key.run(log.task("a"));
                            key.execute(log.task("b", pool::shutdown));
                            if (isShutDown) {
                                pool.shutdown();
                            }
                            world.race(() -> holder.cancel(false), worker);
                            return log.onceTerminated(pool);
                        },
                        "(b)",
                        "(a)(b)");
    }

    /** The worker may hold a ticket for nothing. If that upsets the count, a later task gets none. */
    @Test
    void aTicketAgainstACancellation() {
        tries(100)
                .ledByEachOf(2)
                .withLongScans()
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(1, world);
                            Lane urgent = pool.lane().priority(1);
                            var log = new Log();
                            World.Party worker = world.workerStartedBy(pool::prestartCoreThread);
                            CompletableFuture<Void> first = urgent.run(log.task("a"));
                            Signal cancelled = new Signal();
                            world.afterNextPark(sleeper -> {
                                cancelled.await();
                                urgent.execute(log.task("later", pool::shutdown));
                            });
                            world.race(worker, () -> {
                                first.cancel(false);
                                cancelled.raise();
                            });
                            return log.onceTerminated(pool);
                        },
                        "(later)",
                        "(a)(later)");
    }

    /**
     * A hand-over wakes nobody. A spare thread that stays until the follower has started makes one worker surplus. If that
     * is the one that handed over, it has to wake the other, which is asleep or about to be.
     */
    @Test
    void aWorkerThatRetiresAfterTheHandOverAgainstOneThatGoesToSleep() {
        tries(75)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(2, world);
                            Lane key = keyOf(pool, Way.THROUGH_THE_QUEUE);
                            Thread first = Thread.currentThread();
                            String[] runner = {"nobody"};
                            Task follower = new Task(() -> {
                                runner[0] = Thread.currentThread() == first ? "the same worker" : "the other worker";
                                pool.shutdown();
                            });
                            World.Party worker =
                                    workerStartedBy(pool::prestartCoreThread, Way.THROUGH_THE_QUEUE, world);
                            World.Party other = world.workerStartedBy(pool::prestartCoreThread);
                            key.execute(() -> {
                                world.raceFromHere(other);
                                Spares.start(pool.parts(), follower::awaitStart);
                            });
                            key.execute(follower);
                            world.race(worker);
                            return follower.fateOnceTerminated(pool) + " on " + runner[0];
                        },
                        "ran on the same worker",
                        "ran on the other worker");
    }

    /** The second worker may stay for a follower that it never gets, and then has to be told that there is none left. */
    @ParameterizedTest
    @EnumSource
    void theHandOverAgainstAShutdown(Way way) {
        tries(60)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(2, world);
                            Lane key = keyOf(pool, way);
                            var log = new Log();
                            World.Party worker = workerStartedBy(pool::prestartCoreThread, way, world);
                            World.Party other = world.workerStartedBy(pool::prestartCoreThread);
                            key.execute(log.task(
                                    "a",
                                    () -> world.raceFromHere(() -> {
                                        pool.shutdown();
                                        other.act();
                                    })));
                            key.execute(log.task("b"));
                            world.race(worker);
                            return log.onceTerminated(pool);
                        },
                        "(a)(b)");
    }

    /** Each task meets one fate, and none runs after an earlier one has been handed back. */
    @ParameterizedTest
    @CsvSource({"false, THROUGH_THE_QUEUE", "false, SORTED", "true, THROUGH_THE_QUEUE", "true, IN_ONE_TURN"})
    void theHandOverAgainstAStop(boolean interrupts, Way way) {
        Function<HeddleExecutor, List<Runnable>> stop =
                interrupts ? HeddleExecutor::shutdownNow : HeddleExecutor::shutdownAndDrain;
        tries(300)
                .ledByEachOf(2)
                .withLongScans()
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(1, world);
                            Lane key = keyOf(pool, way);
                            Task first = new Task();
                            Task second = new Task();
                            World.Party worker = workerStartedBy(() -> key.execute(first), way, world);
                            key.execute(second);
                            world.race(
                                    () -> stop.apply(pool).forEach(task -> ((Task) task).meet("handed back")), worker);
                            return first.fate() + ", " + second.fateOnceTerminated(pool);
                        },
                        "handed back, handed back",
                        "ran, handed back",
                        "ran, ran");
    }

    /** The newcomer must not run in place of the task before it, which is handed back. */
    @Test
    void aSubmitterAgainstADrain() {
        tries(200)
                .ledByEachOf(2)
                .withLongScans()
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(1, world);
                            Lane key = keyOf(pool, Way.IN_ONE_TURN);
                            Task first = new Task();
                            Task second = new Task();
                            World.Party worker = world.workerStartedBy(() -> key.execute(first));
                            world.race(
                                    () -> second.offerTo(key),
                                    () -> pool.shutdownAndDrain().forEach(task -> ((Task) task).meet("handed back")));
                            worker.act();
                            return first.fate() + ", " + second.fateOnceTerminated(pool);
                        },
                        "handed back, handed back",
                        "handed back, rejected");
    }

    @Test
    void theStartOfSortingAgainstAWorkerThatTakesATask() {
        tries(200)
                .ledByEachOf(2)
                .withLongScans()
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(1, world);
                            Lane lane = pool.lane();
                            var log = new Log();
                            World.Party worker = world.workerStartedBy(() -> pool.execute(log.task("plain")));
                            world.race(() -> lane.priority(-1).execute(log.task("low", pool::shutdown)), worker);
                            return log.onceTerminated(pool);
                        },
                        "(plain)(low)");
    }

    /** A follower that slips into the pool's queue as the sorting begins may come after the ticket of a lower priority. */
    @Test
    void theStartOfSortingAgainstTheHandOver() {
        tries(100)
                .ledByEachOf(2)
                .withLongScans()
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(1, world);
                            Lane key = keyOf(pool, Way.THROUGH_THE_QUEUE);
                            var log = new Log();
                            Task follower = log.task("b");
                            Task low = log.task("low");
                            World.Party sorter = () -> {
                                pool.lane().priority(-1).execute(low);
                                follower.awaitStart();
                                low.awaitStart();
                                pool.shutdown();
                            };
                            World.Party worker = workerStartedBy(
                                    () -> key.execute(log.task("a", () -> world.raceFromHere(sorter))),
                                    Way.THROUGH_THE_QUEUE,
                                    world);
                            key.execute(follower);
                            world.race(worker);
                            return log.onceTerminated(pool);
                        },
                        "(a)(b)(low)",
                        "(a)(low)(b)");
    }

    @Test
    void aSubmitterAgainstTheEndOfATaskThatHasItsTenantsOneThread() {
        tries(200)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(2, world);
                            Lane tenant = pool.lane().tenant("acme");
                            var log = new Log();
                            World.Party worker = world.workerStartedBy(() -> tenant.execute(log.task("a")));
                            world.race(() -> tenant.execute(log.task("b", pool::shutdown)), worker);
                            return log.onceTerminated(pool);
                        },
                        "(a)(b)");
    }

    /** The follower waits for its key and for its tenant's one thread, and whichever comes free last has to start it. */
    @Test
    void theHandOverAgainstTheEndOfATaskThatHasTheFollowersTenantsOneThread() {
        tries(75)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(2, world);
                            Lane key = keyOf(pool, Way.IN_ONE_TURN);
                            var log = new Log();
                            World.Party worker = world.workerStartedBy(pool::prestartCoreThread);
                            World.Party other = world.workerStartedBy(pool::prestartCoreThread);
                            pool.lane().tenant("acme").execute(() -> {
                                log.text += "(a";
                                world.raceFromHere(other);
                                log.text += ")";
                            });
                            key.execute(new Task());
                            key.tenant("acme").execute(log.task("b", pool::shutdown));
                            world.race(worker);
                            return log.onceTerminated(pool);
                        },
                        "(a)(b)");
    }

    /** The worker claims followers from the front without the key's lock, so a drain has to take them from the back. */
    @Test
    void aTurnAgainstADrain() {
        tries(400)
                .ledByEachOf(2)
                .withLongScans()
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(1, world);
                            Lane key = keyOf(pool, Way.IN_ONE_TURN);
                            Task second = new Task();
                            Task third = new Task();
                            World.Party drain =
                                    () -> pool.shutdownAndDrain().forEach(task -> ((Task) task).meet("handed back"));
                            World.Party worker =
                                    world.workerStartedBy(() -> key.execute(() -> world.raceFromHere(drain)));
                            key.execute(second);
                            key.execute(third);
                            world.race(worker);
                            return second.fate() + ", " + third.fateOnceTerminated(pool);
                        },
                        "handed back, handed back",
                        "ran, handed back",
                        "ran, ran");
    }

    /** The follower before the newcomer may be waiting, claimed without the lock, or over. */
    @Test
    void aSubmitterAgainstATurn() {
        tries(300)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(2, world);
                            Lane key = keyOf(pool, Way.IN_ONE_TURN);
                            var log = new Log();
                            World.Party submitter = () -> key.execute(log.task("c", pool::shutdown));
                            World.Party worker = world.workerStartedBy(
                                    () -> key.execute(log.task("a", () -> world.raceFromHere(submitter))));
                            key.execute(log.task("b"));
                            world.race(worker);
                            return log.onceTerminated(pool);
                        },
                        "(a)(b)(c)");
    }

    /** One follower may come without the lanes' lock, while the other submitter counts the room under it. */
    @Test
    void aFollowerAgainstTheCountOfTheLastPlaces() {
        tries(400)
                .ledByEachOf(2)
                .withLongScans()
                .expect(
                        world -> {
                            HeddleExecutor pool =
                                    Kind.builder(1, 1, world).queueCapacity(2).build();
                            Lane key = keyOf(pool, Way.IN_ONE_TURN);
                            World.Party unused = world.workerStartedBy(() -> key.execute(new Task()));
                            world.race(() -> new Task().offerTo(key), () -> {
                                new Task().offerTo(pool);
                                new Task().offerTo(pool);
                            });
                            return pool.getQueue().size() + " accepted";
                        },
                        "3 accepted");
    }
}
