package io.heddle;

import static io.heddle.ModelChecker.tries;

import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A pool is never called idle while a worker has a task in its hand, although that task is neither queued nor counted. */
@Model
class AwaitIdleTest {
    /** Lets the pauses of the waiter return. The one worker is a core thread, and never times out. */
    private static final Duration AFTER_EVERY_PAUSE = Duration.ofMinutes(1);

    /** One look, and what had become of the task if it found the pool idle. */
    private static final class Look {
        private String outcome = "never looked";

        void thenShutDown(HeddleExecutor pool, Task task) throws InterruptedException {
            outcome = pool.awaitIdle(Duration.ZERO) ? "idle, and the task " + task.fate() : "not idle";
            pool.shutdown();
        }
    }

    @Test
    void againstAWorkerThatTakesATask() {
        tries(150)
                .expect(
                        world -> {
                            HeddleExecutor pool = Kind.GROW_FIRST.pool(1, 1, world);
                            world.clock().letTimePassUntil(AFTER_EVERY_PAUSE);
                            World.Party worker = world.workerStartedBy(pool::prestartCoreThread);
                            Task task = new Task();
                            pool.execute(task);
                            var look = new Look();
                            world.race(worker, () -> look.thenShutDown(pool, task));
                            return look.outcome;
                        },
                        "not idle",
                        "idle, and the task ran");
    }

    /** The follower is outside the queue, then in it, and then in the worker's hand. */
    @Test
    void againstTheHandOverOfAKey() {
        tries(150)
                .expect(
                        world -> {
                            HeddleExecutor pool = Kind.GROW_FIRST.pool(1, 1, world);
                            world.clock().letTimePassUntil(AFTER_EVERY_PAUSE);
                            Lane key = pool.lane().inOrder("key");
                            Task follower = new Task();
                            var look = new Look();
                            World.Party worker = world.workerStartedBy(() ->
                                    key.execute(() -> world.raceFromHere(() -> look.thenShutDown(pool, follower))));
                            key.execute(follower);
                            world.race(worker);
                            return look.outcome;
                        },
                        "not idle",
                        "idle, and the task ran");
    }
}
