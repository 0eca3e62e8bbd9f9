package io.heddle.internal.selfsizing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class RunTimeSumsTest {
    private final RunTimeSums sums = new RunTimeSums();

    private RunTimes of(int tasks, long nanos) {
        for (int task = 0; task < tasks; task++) {
            sums.add(nanos);
        }
        return sums.take();
    }

    @Test
    void eachTakeHoldsOnlyTheTasksSinceTheLast() {
        RunTimes quick = of(3, 1_000_000);
        RunTimes slow = of(5, 4_000_000);

        assertThat(slow.count()).isEqualTo(5);
        assertThat(slow.slowdownFrom(quick)).isCloseTo(Math.log(4), within(0.01));
        assertThat(sums.take()).isEqualTo(RunTimes.NONE);
    }

    @Test
    void theShortestAndTheLongestTasksAreCountedRightly() {
        assertThat(of(2, 0)).isEqualTo(new RunTimes(2, 0));
        assertThat(of(1_000_000, Long.MAX_VALUE).count()).isEqualTo(1_000_000);
    }
}
