package io.heddle.differential;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.differential.Setup.PlainHeddle;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** For a longer search, or one seed again: {@code -Ddifferential.first=1 -Ddifferential.seeds=2000}. */
class DifferentialTest {
    private static final long FIRST_SEED = Long.getLong("differential.first", 1);
    private static final long SEEDS = Long.getLong("differential.seeds", 40);

    /** How many seeds a pool that differs may take to be caught. */
    private static final long SEEDS_TO_CATCH = 40;

    @ParameterizedTest
    @EnumSource
    @Timeout(120)
    void heddleDoesWhatTheJdkDoes(Shape shape) {
        compare(shape, FIRST_SEED, SEEDS, Setup::heddlePool);
    }

    @Test
    void aPoolThatDoesNotPurgeIsCaughtWithItsSeedAndSteps() {
        assertThatThrownBy(
                        () -> compare(Shape.LINKED, 1, SEEDS_TO_CATCH, (setup, side) -> new PlainHeddle(setup, side) {
                            @Override
                            public void purge() {}
                        }))
                .hasMessageContainingAll("queue: the JDK has", "with seed ", "shape=LINKED", "cancel(")
                .hasMessageEndingWith("purge");
    }

    @Test
    void aPoolThatSkipsAHookIsCaught() {
        assertThatThrownBy(() -> compare(Shape.ARRAY, 1, SEEDS_TO_CATCH, (setup, side) -> new PlainHeddle(setup, side) {
                    @Override
                    protected void terminated() {}
                }))
                .hasMessageStartingWith("events: the JDK has")
                .hasMessageContaining("terminated");
    }

    @Test
    void aPoolThatCancelsWhatItHandsBackIsCaught() {
        assertThatThrownBy(() ->
                        compare(Shape.LINKED, 1, SEEDS_TO_CATCH, (setup, side) -> new PlainHeddle(setup, side) {
                            @Override
                            public List<Runnable> shutdownNow() {
                                List<Runnable> unstarted = super.shutdownNow();
                                unstarted.stream()
                                        .filter(Future.class::isInstance)
                                        .forEach(future -> ((Future<?>) future).cancel(false));
                                return unstarted;
                            }
                        }))
                .hasMessageContaining("the JDK has pending, not cancelled");
    }

    @Test
    void theJdkAsItIsDiffersFromTheMendedOne() {
        assertThatThrownBy(() -> compare(Shape.SCHEDULED, 1, SEEDS_TO_CATCH, Setup::jdkPool))
                .hasMessageContaining("the JDK has");
    }

    private static void compare(
            Shape shape, long firstSeed, long seeds, BiFunction<Setup, Side, ThreadPoolExecutor> candidate) {
        for (long seed = firstSeed; seed < firstSeed + seeds; seed++) {
            Comparison.run(shape, seed, candidate);
        }
    }
}
