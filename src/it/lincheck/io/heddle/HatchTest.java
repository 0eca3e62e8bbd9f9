package io.heddle;

import static io.heddle.ModelChecker.tries;

import org.junit.jupiter.api.Test;

/** A task that the cached pool's queue accepts reaches the worker, however late in its spin it comes. */
@Model
class HatchTest {
    @Test
    void anOfferAgainstTheClosingOfTheHatch() {
        tries(200)
                .ledByEachOf(2)
                .expect(
                        world -> {
                            HandOffQueue queue = new HandOffQueue(new SpinningParker());
                            Task task = new Task();
                            world.race(() -> queue.take().run(), () -> {
                                if (!queue.offer(task)) {
                                    task.meet("refused");
                                    queue.put(task);
                                }
                            });
                            return task.fate();
                        },
                        "ran",
                        "refused and ran");
    }
}
