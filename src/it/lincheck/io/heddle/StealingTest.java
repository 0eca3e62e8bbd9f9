package io.heddle;

import static io.heddle.ModelChecker.tries;

import io.heddle.internal.queue.ArrivalTimes;
import io.heddle.internal.queue.ListOwner;
import io.heddle.internal.queue.SegmentList;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.stealing.StealingQueue;
import io.heddle.internal.stealing.StealingWorkQueue;
import io.heddle.internal.sync.Parker;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A worker's own tasks get a thief, each is taken once, and all the queues together keep to the capacity. */
@Model
class StealingTest {
    private static StealingQueue queue(int capacity, Parker parker) {
        return new StealingQueue(capacity, 2, parker);
    }

    /** Makes the current thread a worker that has a queue of its own. */
    private static WorkQueue.Taker becomeWorker(StealingQueue queue) throws InterruptedException {
        WorkQueue.Taker taker = queue.newTaker();
        taker.poll(0);
        return taker;
    }

    /** The owner never comes back for its task. A thief that may spin first waits to see whether it does. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLoneTaskAgainstAThiefGoingToSleep(boolean spins) {
        tries(150)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            StealingQueue queue = queue(10, spins ? new SpinningParker() : world.clock());
                            Task task = new Task();
                            World.Party owner = () -> {
                                becomeWorker(queue);
                                queue.offer(task);
                            };
                            world.race(() -> queue.newTaker().take().run(), owner);
                            return task.fate();
                        },
                        "ran");
    }

    /** The second task wakes nobody while the first thief is searching, though it is in another queue. */
    @Test
    void aThiefWakesItsSuccessorForAnotherQueue() {
        tries(150)
                .expect(
                        world -> {
                            StealingQueue queue = queue(10, world.clock());
                            Task outside = new Task();
                            Task own = new Task();
                            World.Party thief = () -> queue.newTaker().take().run();
                            world.behindASleeper(thief, sleeper -> {
                                WorkQueue.Taker owner = becomeWorker(queue);
                                queue.offer(own);
                                owner.close();
                                queue.offer(outside);
                            });
                            world.race(thief);
                            return own.fate() + ", " + outside.fate();
                        },
                        "ran, ran");
    }

    /** The owner keeps up with its first task, so the thief may watch. The second task wakes nobody then, and is left to it. */
    @Test
    void aWatcherTakesTheTaskThatTheOwnerLeaves() {
        tries(250)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            boolean[] watched = {false};
                            StealingQueue queue = queue(10, new SpinningParker() {
                                @Override
                                public void park(Object blocker, long nanos) {
                                    watched[0] |= nanos != FOREVER;
                                    super.park(blocker, nanos);
                                }
                            });
                            WorkQueue.Taker owner = becomeWorker(queue);
                            queue.offer(new Task());
                            Signal stolen = new Signal();
                            world.raceFromHere(() -> {
                                queue.newTaker().take();
                                stolen.raise();
                            });
                            owner.pollNow();
                            queue.offer(new Task());
                            stolen.await();
                            world.race(() -> {});
                            return watched[0] ? "watched" : "did not watch";
                        },
                        "watched",
                        "did not watch");
    }

    /** The second submitter has to take back the first one's allowance, perhaps just as that is about to use it. */
    @Test
    void anAllowanceAgainstItsRecall() {
        tries(300)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            StealingQueue queue = queue(1, world.clock());
                            var view = new StealingWorkQueue(queue).view();
                            becomeWorker(queue);
                            queue.offer(new Task());
                            view.poll();
                            boolean[] accepted = new boolean[2];
                            world.raceFromHere(() -> accepted[1] = queue.offer(new Task()));
                            accepted[0] = queue.offer(new Task());
                            world.race(() -> {});
                            return accepted[0] + ", " + accepted[1] + ", " + view.size();
                        },
                        "true, false, 1",
                        "false, true, 1");
    }

    /** The owner takes from the back, across the end of a segment, and the thief from the front. */
    @Test
    void theNewestAgainstTheOldest() {
        tries(300)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            var list = new SegmentList<String>(2, new ArrivalTimes(world.clock()));
                            list.expectOwner();
                            list.setCapacity(10);
                            ListOwner<String> owner = new ListOwner<>(list) {};
                            for (String element : new String[] {"a", "b", "c", "d", "e"}) {
                                owner.offer(element);
                            }
                            owner.pollNewest();
                            owner.pollNewest();
                            owner.pollNewest();
                            String[] taken = new String[4];
                            world.race(
                                    () -> {
                                        taken[0] = owner.pollNewest();
                                        taken[1] = owner.pollNewest();
                                    },
                                    () -> {
                                        taken[2] = list.poll();
                                        taken[3] = list.poll();
                                    });
                            return String.join("", taken).replace("null", "-") + " " + list.size() + " "
                                    + list.departures();
                        },
                        "ba-- 0 5",
                        "b-a- 0 5",
                        "--ab 0 5");
    }

    /** The submitter finds a worker asleep, and leaves it to that one to start another. */
    @Test
    void aSleeperGrowsThePoolForABurst() {
        tries(100)
                .expect(
                        world -> {
                            HeddleExecutor pool = Kind.STEALING.pool(3, 3, world);
                            Task last = new Task(pool::shutdown);
                            World.Party older = world.workerStartedBy(pool::prestartCoreThread);
                            World.Party newer = world.workerStartedBy(pool::prestartCoreThread);
                            world.behindASleeper(newer, sleeper -> {
                                pool.execute(() -> last.awaitStart());
                                pool.execute(() -> last.awaitStart());
                                pool.execute(last);
                            });
                            world.race(older);
                            return last.fateOnceTerminated(pool);
                        },
                        "ran");
    }
}
