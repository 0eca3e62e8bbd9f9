package io.heddle;

import static io.heddle.ModelChecker.tries;

import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.sync.Waiters;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** No thread sleeps on while the queue has what it waits for. A lost wake-up shows as a hang. */
@Model
class WakeUpTest {
    @Test
    void takeAgainstOffer() {
        tries(200)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HeddleQueue<String> queue = Queues.unbounded();
                            String[] taken = new String[1];
                            world.race(
                                    () -> taken[0] = queue.take() + queue.take() + queue.take(),
                                    () -> add(queue, "a", "b", "c"));
                            return taken[0];
                        },
                        "abc");
    }

    @Test
    void twoTakersAgainstTwoOffers() {
        tries(200).ledByEachOf(2).expect(world -> twoTakers(world, Queues.unbounded()), "ab", "ba");
    }

    @Test
    void twoTakersThatSpinAgainstTwoOffers() {
        tries(200).expect(world -> twoTakers(world, new SegmentQueue<>(2, 2, new SpinningParker())), "ab", "ba");
    }

    private static String twoTakers(World world, BlockingQueue<String> queue) throws Exception {
        String[] taken = new String[2];
        world.race(() -> taken[0] = queue.take(), () -> add(queue, "a", "b"), () -> taken[1] = queue.take());
        return taken[0] + taken[1];
    }

    /** The second offer wakes nobody if the newer taker, who is served first, is still searching. */
    @Test
    void aWokenTakerWakesItsSuccessor() {
        tries(200)
                .expect(
                        world -> {
                            HeddleQueue<String> queue = Queues.unbounded();
                            String[] taken = new String[2];
                            world.behindASleeper(() -> taken[1] = queue.take(), waiter -> add(queue, "a", "b"));
                            world.race(() -> taken[0] = queue.take());
                            return taken[1] + taken[0];
                        },
                        "ab");
    }

    /** There is enough for both sleepers, but it is for the first successor to wake the second. */
    @Test
    void aSearcherThatLeavesWakesOnlyOneSuccessor() {
        tries(50)
                .expect(
                        world -> {
                            CountingParker parker = new CountingParker();
                            Waiters waiters = Waiters.newestFirst(parker);
                            int[] available = new int[1];
                            World.Party waiter =
                                    () -> waiters.await(() -> available[0] > 0, () -> available[0], Parker.FOREVER);
                            world.behindASleeper(waiter, sleeper -> {
                                parker.counted = Thread.currentThread();
                                waiters.startSearching();
                                available[0] = 3;
                                waiters.stopSearching(() -> available[0]);
                            });
                            world.race(waiter);
                            return parker.unparks + " woken";
                        },
                        "1 woken");
    }

    @Test
    void aTakerThatTimesOutPassesOnItsWakeUp() {
        tries(200)
                .expect(
                        world -> {
                            HeddleQueue<String> queue = Queues.unbounded();
                            String[] outcome = {"timed out"};
                            world.clock().letTimePassUntil(Duration.ofMinutes(1));
                            World.Party timed = () -> {
                                if (queue.poll(1, TimeUnit.SECONDS) != null) {
                                    outcome[0] = "served";
                                    queue.add("another");
                                }
                            };
                            world.behindASleeper(timed, waiter -> queue.add("a"));
                            world.race(queue::take);
                            return outcome[0];
                        },
                        "served",
                        "timed out");
    }

    @Test
    void anInterruptedTakerPassesOnItsWakeUp() {
        tries(200)
                .expect(
                        world -> {
                            HeddleQueue<String> queue = Queues.unbounded();
                            String[] outcome = {"served"};
                            World.Party interrupted = () -> {
                                try {
                                    queue.add(queue.take());
                                } catch (InterruptedException expected) {
                                    outcome[0] = "interrupted";
                                }
                            };
                            world.behindASleeper(interrupted, waiter -> {
                                queue.add("a");
                                world.start(waiter::interrupt);
                            });
                            world.race(queue::take);
                            return outcome[0];
                        },
                        "served",
                        "interrupted");
    }

    @Test
    void twoPutsAgainstTakes() {
        tries(200)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HeddleQueue<String> queue = full();
                            String[] taken = new String[1];
                            world.race(
                                    () -> queue.put("b"),
                                    () -> taken[0] = queue.take() + queue.take() + queue.take(),
                                    () -> queue.put("c"));
                            return taken[0];
                        },
                        "abc",
                        "acb");
    }

    @Test
    void putAgainstRemove() {
        tries(100)
                .expect(
                        world -> {
                            HeddleQueue<String> queue = full();
                            world.race(() -> queue.put("b"), () -> queue.remove("a"));
                            return String.join("", queue);
                        },
                        "b");
    }

    @Test
    void raisingTheCapacityLetsEveryProducerIn() {
        tries(200)
                .expect(
                        world -> {
                            HeddleQueue<String> queue = full();
                            world.behindASleeper(() -> queue.put("c"), waiter -> queue.setCapacity(3));
                            world.race(() -> queue.put("b"));
                            return String.join("", queue);
                        },
                        "abc");
    }

    /** Nobody is woken while there is a watcher, so the watcher has to wake whoever went to sleep meanwhile. */
    @Test
    void aWatcherWakesThoseWhoSteppedAsideAfterIt() {
        tries(400)
                .expect(
                        world -> {
                            Flood flood = new Flood(3);
                            flood.atNextPark(() -> world.start(flood::takeAsAWorker));
                            world.race(flood::takeAsAWorker, () -> flood.takeAtOnce(1));
                            return flood.pathTaken();
                        },
                        "no race was lost",
                        "one watched",
                        "one watched and one slept");
    }

    private static HeddleQueue<String> full() {
        HeddleQueue<String> queue = Queues.bounded(1);
        queue.add("a");
        return queue;
    }

    private static void add(BlockingQueue<String> queue, String... elements) {
        for (String element : elements) {
            queue.add(element);
        }
    }

    /** Counts how often one thread unparks others. */
    private static final class CountingParker extends Parker {
        private Thread counted;
        private int unparks;

        @Override
        public void park(Object blocker, long nanos) {
            Parker.system.park(blocker, nanos);
        }

        @Override
        public void unpark(Thread thread) {
            if (Thread.currentThread().equals(counted)) {
                unparks++;
            }
            Parker.system.unpark(thread);
        }
    }
}
