package io.heddle;

import static io.heddle.ModelChecker.tries;

import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A submitter that waits for room is told when it can go on. Its own retries need time to pass, and here it does not. */
@Model
class BlockedSubmittersTest {
    @Test
    void oneAgainstTheWorkerThatMakesRoom() {
        tries(150)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HeddleExecutor pool = blockingPool(world);
                            World.Party worker = world.workerStartedBy(() -> pool.execute(new Task()));
                            Task task = new Task(pool::shutdown);
                            world.race(() -> task.offerTo(pool), worker);
                            return task.fateOnceTerminated(pool);
                        },
                        "ran");
    }

    /** The first task may be over before its submitter has left the line. If the second overtook it, it would be rejected. */
    @Test
    void twoAreServedInOrderAsTheWorkerMakesRoom() {
        tries(400)
                .expect(
                        world -> {
                            HeddleExecutor pool = blockingPool(world);
                            World.Party worker = world.workerStartedBy(() -> pool.execute(new Task()));
                            Task first = new Task();
                            Task second = new Task(pool::shutdown);
                            world.behindASleeper(() -> second.offerTo(pool), sleeper -> worker.act());
                            world.race(() -> first.offerTo(pool));
                            return first.fate() + ", " + second.fateOnceTerminated(pool);
                        },
                        "ran, ran");
    }

    /** A shutdown tells only the first in line, who may leave before, while or after the second joins. */
    @Test
    void twoAgainstShutdown() {
        tries(150)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HeddleExecutor pool = blockingPool(world);
                            // This worker never runs, so there is never room.
                            world.workerStartedBy(() -> pool.execute(new Task()));
                            Task first = new Task();
                            Task second = new Task();
                            world.afterNextPark(sleeper -> {
                                world.raceFromHere(pool::shutdown);
                                second.offerTo(pool);
                            });
                            world.race(() -> first.offerTo(pool));
                            return first.fate() + ", " + second.fate();
                        },
                        "rejected, rejected");
    }

    private static HeddleExecutor blockingPool(World world) {
        return Kind.builder(1, 1, world)
                .queueCapacity(0)
                .whenFull(Rejections.blockFor(Duration.ofHours(1)))
                .build();
    }
}
