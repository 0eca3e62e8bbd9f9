package io.heddle;

import static io.heddle.ModelChecker.tries;

import io.heddle.internal.queue.HandOffQueue;
import io.heddle.internal.sync.Parker;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** A task that the cached pool's queue accepts reaches a worker, even one that is just leaving. */
@Model
class HandOffTest {
    private static void offer(HandOffQueue queue, Task task) {
        if (!queue.offer(task)) {
            task.meet("refused");
        }
    }

    private static void runIfAny(Runnable task) {
        if (task != null) {
            task.run();
        }
    }

    @Test
    void anOfferAgainstATimeOut() {
        tries(200)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HandOffQueue queue = new HandOffQueue(Parker.system);
                            Task task = new Task();
                            world.clock().letTimePassUntil(Duration.ofHours(1));
                            world.race(() -> runIfAny(queue.poll(1, TimeUnit.SECONDS)), () -> offer(queue, task));
                            return task.fate();
                        },
                        "ran",
                        "refused");
    }

    @Test
    void anOfferAgainstAnInterrupt() {
        tries(200)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HandOffQueue queue = new HandOffQueue(Parker.system);
                            Task task = new Task();
                            world.race(
                                    () -> {
                                        Thread.currentThread().interrupt();
                                        try {
                                            queue.take().run();
                                        } catch (InterruptedException expected) {
                                            // It has left without a task, which the outcome shows.
                                        }
                                        Thread.interrupted();
                                    },
                                    () -> offer(queue, task));
                            return task.fate();
                        },
                        "ran",
                        "refused");
    }

    @Test
    void aTaskThatBlocksHoldsUpNoOther() {
        tries(100)
                .ledByEachOf(3)
                .expect(
                        world -> {
                            HandOffQueue queue = new HandOffQueue(Parker.system);
                            Task second = new Task();
                            Task first = new Task(second::awaitStart);
                            world.race(
                                    () -> queue.take().run(), () -> queue.take().run(), () -> {
                                        queue.put(first);
                                        queue.put(second);
                                    });
                            return first.fate() + ", " + second.fate();
                        },
                        "ran, ran");
    }
}
