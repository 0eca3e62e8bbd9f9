package io.heddle.differential;

import static io.heddle.testing.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Drives the JDK's pool and Heddle's through the same random steps. After each, both come to rest, and all that can be
 * seen of them must be equal. The steps avoid the JDK's faults that Heddle does not have, each where it is named.
 */
class DifferentialTest {
    private static final int SEEDS = 100;
    private static final int STEPS = 40;

    @ParameterizedTest
    @EnumSource
    void bothPoolsBehaveAlike(Setup.Kind kind) {
        for (long seed = 0; seed < SEEDS; seed++) {
            Setup setup = Setup.random(kind, new SplittableRandom(-seed));
            compare(setup, setup::heddle, seed);
        }
    }

    @Test
    void aPoolWithMoreRoomIsToldApart() {
        Setup setup = new Setup(Setup.Kind.USUAL_QUEUE, 1, 1, 1);
        Setup roomier = new Setup(Setup.Kind.USUAL_QUEUE, 1, 1, 2);

        assertThatExceptionOfType(AssertionError.class)
                .isThrownBy(() -> compare(setup, roomier::heddle, 0))
                .withMessageContaining("seed 0");
    }

    private static void compare(Setup setup, Function<ThreadFactory, ThreadPoolExecutor> subject, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<String> steps = new ArrayList<>();
        try (Side jdk = new Side(setup::jdk);
                Side heddle = new Side(subject)) {
            for (int index = 0; index < STEPS; index++) {
                Step step = Step.random(setup.kind(), random, index);
                steps.add(step.description());
                String story = setup + ", seed " + seed + ", after " + steps;

                assertThat(step.applyTo(heddle)).as(story).isEqualTo(step.applyTo(jdk));

                eventually(story + ": both come to rest", () -> jdk.isAtRest() && heddle.isAtRest());
                assertThat(heddle.observe()).as(story).isEqualTo(jdk.observe());
            }
        }
    }
}
