package io.heddle;

import static io.heddle.ModelChecker.tries;

import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** A finished task is counted exactly once, even while its count passes from one place to another. */
@Model
class CountsTest {
    /** The reading begins during the second of two tasks. A worker that is missed gives 0, and one seen twice 3 or 4. */
    @Test
    void readingTheCompletedTasksAgainstAWorkerThatLeaves() {
        tries(150)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HeddleExecutor pool = Kind.QUEUE_FIRST.pool(1, 1, world);
                            long[] completed = new long[1];
                            World.Party worker = world.workerStartedBy(() -> pool.execute(new Task()));
                            pool.execute(() -> world.raceFromHere(() -> completed[0] = pool.getCompletedTaskCount()));
                            pool.shutdown();
                            world.race(worker);
                            return completed[0] + " completed";
                        },
                        "1 completed",
                        "2 completed");
    }

    /**
     * A submitter that finds the pool full counts a future that is done, and so does its worker. If neither has, the
     * second task is rejected. If both have, there seems to be room for the third.
     */
    @Test
    void aSubmittersEarlyCountAgainstTheWorkersOwn() {
        tries(150)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HeddleExecutor pool =
                                    Kind.builder(1, 1, world).queueCapacity(0).build();
                            Signal offered = new Signal();
                            Task second = new Task(offered::await);
                            Task third = new Task();
                            World.Party submitter = () -> {
                                second.offerTo(pool);
                                third.offerTo(pool);
                                offered.raise();
                                pool.shutdown();
                            };
                            FutureTask<Void> first = new FutureTask<>(() -> null) {
                                @Override
                                protected void done() {
                                    world.raceFromHere(submitter);
                                }
                            };
                            world.race(world.workerStartedBy(() -> pool.execute(first)));
                            return second.fate() + ", " + third.fateOnceTerminated(pool);
                        },
                        "ran, rejected");
    }

    /** The first task counts as finished, but it keeps its worker until the second has started on another. */
    @Test
    void aWorkerWhoseTaskWasCountedEarlyIsNotTakenForFree() {
        tries(50)
                .expect(
                        world -> {
                            HeddleExecutor pool =
                                    Kind.builder(1, 1, world).queueCapacity(0).build();
                            Task second = new Task(pool::shutdown);
                            FutureTask<Void> first = new FutureTask<>(() -> null) {
                                @Override
                                protected void done() {
                                    world.start(() -> {
                                        second.offerTo(pool);
                                        pool.resize(2, 2);
                                    });
                                    second.awaitStart();
                                }
                            };
                            world.race(world.workerStartedBy(() -> pool.execute(first)));
                            return second.fateOnceTerminated(pool);
                        },
                        "ran");
    }
}
