package io.heddle;

import static io.heddle.ModelChecker.tries;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.internal.sync.Parker;
import io.heddle.internal.sync.Waiters;
import java.util.function.ToLongFunction;
import org.jetbrains.lincheck.LincheckAssertionError;
import org.junit.jupiter.api.Test;

/** If the checker cannot find this fault, the other models prove nothing. */
@Model
class CanaryTest {
    private static final int INVOCATIONS = 100;

    @Test
    void aWaiterWhoseLastLookIsBlindIsFoundToHang() {
        assertThatThrownBy(() -> tries(INVOCATIONS).expect(world -> handOver(world, queue -> 0), "empty"))
                .isInstanceOf(LincheckAssertionError.class)
                .hasMessageContaining("hung")
                .hasMessageContaining("sleepUnless");
    }

    @Test
    void theSameWaiterPassesWhenItLooks() {
        tries(INVOCATIONS).expect(world -> handOver(world, HeddleQueue::size), "empty");
    }

    /** The wake-up is lost only if the offer falls between the failed attempt and the waiter's going to sleep. */
    private static String handOver(World world, ToLongFunction<HeddleQueue<String>> lastLook) throws Exception {
        HeddleQueue<String> queue = new HeddleQueue<>();
        Waiters waiters = Waiters.newestFirst(Parker.system);
        world.race(
                () -> waiters.await(() -> queue.poll() != null, () -> lastLook.applyAsLong(queue), Parker.FOREVER),
                () -> {
                    queue.add("a");
                    waiters.wakeOne();
                });
        return queue.isEmpty() ? "empty" : "not taken";
    }
}
