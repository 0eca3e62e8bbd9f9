package io.heddle;

import static io.heddle.ModelChecker.tries;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.heddle.internal.sync.Parker;
import io.heddle.internal.timer.Lingering;
import java.time.Duration;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Timers fire once, in order and on time. Only a minute passes, so a worker that sleeps for an hour is a hang. */
@Model
class TimersTest {
    private static final Duration HORIZON = Duration.ofMinutes(1);

    /** A delay for the heap. */
    private static final long NEAR_MILLIS = 1;

    /** A delay for a bucket. */
    private static final long FAR_MILLIS = 100;

    @ParameterizedTest
    @ValueSource(longs = {0, NEAR_MILLIS})
    void theFirstTimerAgainstAWorkerGoingToSleep(long delayMillis) {
        tries(100)
                .expect(
                        world -> {
                            HeddleScheduledExecutor pool = scheduler(world, 1);
                            return againstSleep(
                                    world, pool, world.workerStartedBy(pool::prestartCoreThread), delayMillis);
                        },
                        "ran");
    }

    @ParameterizedTest
    @ValueSource(longs = {0, NEAR_MILLIS, FAR_MILLIS})
    void anEarlierTimerAgainstAWorkerGoingToSleep(long delayMillis) {
        tries(100)
                .expect(
                        world -> {
                            HeddleScheduledExecutor pool = scheduler(world, 1);
                            World.Party worker = world.workerStartedBy(() -> pool.schedule(new Task(), 1, HOURS));
                            return againstSleep(world, pool, worker, delayMillis);
                        },
                        "ran");
    }

    private static String againstSleep(World world, HeddleScheduledExecutor pool, World.Party worker, long delayMillis)
            throws Exception {
        Task task = new Task(pool::shutdownNow);
        world.race(worker, () -> pool.schedule(task, delayMillis, MILLISECONDS));
        return task.fateOnceTerminated(pool);
    }

    /** The clock stands still until all are scheduled, so their order is known. */
    @Test
    void nearAndFarTimersFireInOrder() {
        tries(60)
                .expect(
                        world -> {
                            HeddleScheduledExecutor pool = new HeddleScheduledExecutor(1, world);
                            Firings firings = new Firings(pool, 4);
                            World.Party worker = world.workerStartedBy(() -> firings.schedule("b", FAR_MILLIS));
                            World.Party submitter = () -> {
                                firings.schedule("d", FAR_MILLIS + 1);
                                firings.schedule("c", FAR_MILLIS);
                                firings.schedule("a", NEAR_MILLIS);
                                world.clock().letTimePassUntil(HORIZON);
                            };
                            world.race(submitter, worker);
                            return firings.order;
                        },
                        "abcd");
    }

    /** The second timer may join the bucket without the timetable's lock, and then tells no worker. */
    @Test
    void aFarTimerAgainstTheMoveOfItsBucket() {
        tries(60)
                .withLongScans()
                .expect(
                        world -> {
                            HeddleScheduledExecutor pool = scheduler(world, 1);
                            Firings firings = new Firings(pool, 2);
                            World.Party worker = world.workerStartedBy(() -> firings.schedule("a", FAR_MILLIS));
                            world.race(() -> firings.schedule("b", FAR_MILLIS + 1), worker);
                            return firings.order;
                        },
                        "ab");
    }

    /** The second timer ends the scenario, and would be lost if the cancellation took it out by mistake. */
    @ParameterizedTest
    @ValueSource(longs = {0, NEAR_MILLIS, FAR_MILLIS})
    void cancelAgainstFire(long delayMillis) {
        tries(60)
                .withLongScans()
                .expect(
                        world -> {
                            HeddleScheduledExecutor pool = scheduler(world, 1);
                            pool.setRemoveOnCancelPolicy(true);
                            World.Party worker = world.workerStartedBy(pool::prestartCoreThread);
                            Task task = new Task();
                            Future<?> future = pool.schedule(task, delayMillis, MILLISECONDS);
                            pool.schedule(pool::shutdown, delayMillis + 1, MILLISECONDS);
                            World.Party canceller = () -> {
                                if (future.cancel(false)) {
                                    task.meet("cancelled");
                                }
                            };
                            world.race(canceller, worker);
                            return pool.getQueue().size() == 0
                                    ? task.fateOnceTerminated(pool)
                                    : "the queue has lost count";
                        },
                        "ran",
                        "cancelled");
    }

    /** A worker takes such a timer without the lock. If the canceller still counted it as lingering, it would hold a place for ever. */
    @Test
    void lingeringAgainstATimerWithoutADelayBeingTaken() {
        tries(150)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HeddleScheduledExecutor pool = new HeddleScheduledExecutor(1, world);
                            world.workerStartedBy(pool::prestartCoreThread);
                            Future<?> future = pool.submit(new Task());
                            world.race(
                                    () -> future.cancel(false),
                                    () -> pool.getQueue().poll());
                            return Lingering.countIn(pool) + " linger, "
                                    + pool.getQueue().size() + " queued";
                        },
                        "0 linger, 0 queued");
    }

    @Test
    void cancellingTheLastTimerAgainstTheWorkerThatStaysForIt() {
        tries(150)
                .expect(
                        world -> {
                            HeddleScheduledExecutor pool = scheduler(world, 1);
                            pool.setRemoveOnCancelPolicy(true);
                            pool.allowCoreThreadTimeOut(true);
                            World.Party worker = world.workerStartedBy(pool::prestartCoreThread);
                            Task task = new Task();
                            Future<?> future = pool.scheduleAtFixedRate(task, 0, 1, HOURS);
                            world.race(worker, () -> future.cancel(false));
                            return pool.getQueue().isEmpty() ? task.fate() : "still queued";
                        },
                        "ran",
                        "never ran");
    }

    @Test
    void aTimerThatBlocksDelaysNoOther() {
        tries(100)
                .expect(
                        world -> {
                            HeddleScheduledExecutor pool = new HeddleScheduledExecutor(2, world);
                            Task second = new Task(pool::shutdown);
                            World.Party sentry =
                                    world.workerStartedBy(() -> pool.schedule(second::awaitStart, 1, MILLISECONDS));
                            World.Party other = world.workerStartedBy(() -> pool.schedule(second, 2, MILLISECONDS));
                            world.race(sentry, other, () -> world.clock().letTimePassUntil(HORIZON));
                            return second.fateOnceTerminated(pool);
                        },
                        "ran");
    }

    @Test
    void scheduleAgainstShutdownNow() {
        tries(100)
                .expect(
                        world -> {
                            HeddleScheduledExecutor pool = scheduler(world, 1);
                            Task task = new Task();
                            world.race(
                                    () -> task.offerTo(timer -> pool.schedule(timer, 1, HOURS)),
                                    () -> pool.shutdownNow().forEach(queued -> task.meet("handed back")));
                            return task.fateOnceTerminated(pool);
                        },
                        "rejected",
                        "handed back");
    }

    private static HeddleScheduledExecutor scheduler(World world, int threads) {
        world.clock().letTimePassUntil(HORIZON);
        return new HeddleScheduledExecutor(threads, world);
    }

    /** Records the order in which one worker fires timers, and shuts the pool down after the last. */
    private static final class Firings {
        private final HeddleScheduledExecutor pool;
        private int pending;
        private String order = "";

        Firings(HeddleScheduledExecutor pool, int timers) {
            this.pool = pool;
            pending = timers;
        }

        void schedule(String name, long delayMillis) {
            long due = Parker.system.nanoTime() + MILLISECONDS.toNanos(delayMillis);
            Runnable firing = () -> {
                order += Parker.system.nanoTime() < due ? "(early)" : name;
                if (--pending == 0) {
                    pool.shutdown();
                }
            };
            pool.schedule(firing, delayMillis, MILLISECONDS);
        }
    }
}
