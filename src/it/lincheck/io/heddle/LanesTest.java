package io.heddle;

import static io.heddle.ModelChecker.tries;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    private static HeddleExecutor pool(int threads, World world) {
        return Kind.builder(threads, threads, world)
                .otherTenants(Share.ofWeight(1).withMaxThreads(1))
                .build();
    }

    private static Lane keyOf(HeddleExecutor pool, boolean sorted) {
        return pool.lane().priority(sorted ? 1 : 0).inOrder(KEY);
    }

    /** The submitter may find the key open, closing or gone. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSubmitterAgainstTheEndOfTheKeysLastTask(boolean sorted) {
        tries(200)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(2, world);
                            Lane key = keyOf(pool, sorted);
                            var log = new Log();
                            World.Party worker = world.workerStartedBy(() -> key.execute(log.task("a")));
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
                            Lane key = keyOf(pool, false);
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

    /** The cancelled task may be a follower, ready, in the worker's hand or running. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCancellationAgainstTheHandOver(boolean sorted) {
        tries(300)
                .ledByEachOf(2)
                .withLongScans()
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(1, world);
                            Lane key = keyOf(pool, sorted);
                            var log = new Log();
                            World.Party worker = world.workerStartedBy(() -> key.execute(log.task("a")));
                            CompletableFuture<Void> second = key.run(log.task("b"));
                            key.execute(log.task("c", pool::shutdown));
                            world.race(() -> second.cancel(false), worker);
                            return log.onceTerminated(pool);
                        },
                        "(a)(c)",
                        "(a)(b)(c)");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theHandOverAgainstAStop(boolean interrupts) {
        Function<HeddleExecutor, List<Runnable>> stop =
                interrupts ? HeddleExecutor::shutdownNow : HeddleExecutor::shutdownAndDrain;
        tries(300)
                .ledByEachOf(2)
                .withLongScans()
                .expect(
                        world -> {
                            HeddleExecutor pool = pool(1, world);
                            Lane key = keyOf(pool, false);
                            Task first = new Task();
                            Task second = new Task();
                            World.Party worker = world.workerStartedBy(() -> key.execute(first));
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
                            Lane key = keyOf(pool, false);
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
}
