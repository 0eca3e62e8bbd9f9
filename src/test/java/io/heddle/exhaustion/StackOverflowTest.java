package io.heddle.exhaustion;

import io.heddle.exhaustion.ChildJvm.Outcome;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Makes each call at every depth near the end of the stack. It must fail whole or succeed whole. */
class StackOverflowTest extends SearchFixture {
    private static final int QUICK_STRIDE = 16;

    @ParameterizedTest
    @ValueSource(strings = {"-Xint", QUICK_COMPILER})
    void aWarmCallIsWholeAtEveryDepth(String mode) throws Exception {
        assertNoFault(search(mode, "HEDDLE", EVERY_SCENARIO, QUICK_STRIDE));
    }

    @ParameterizedTest
    @Exhaustive
    @ValueSource(strings = {"-Xint", QUICK_COMPILER, "-XX:-TieredCompilation"})
    void aWarmCallIsWholeWithEachCompilerAndWhereItReturns(String mode) throws Exception {
        assertNoFault(search(mode, "HEDDLE", EVERY_SCENARIO, 1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "FIRST_EXECUTE-FIRST_SERIES",
                "EXECUTE_WHEN_IDLE-CANCEL,SHUTDOWN_WHEN_IDLE-SHUTDOWN_NOW",
                "FIRST_LANE-HAND_OVER_SORTED"
            })
    void theFirstCallsOfAJvmAreWholeAndPoisonNoClass(String scenarios) throws Exception {
        assertNoFault(firstTime(QUICK_COMPILER, "HEDDLE", scenarios, "stack"));
    }

    @ParameterizedTest
    @Exhaustive
    @MethodSource("calls")
    void eachCallIsWholeAsTheVeryFirst(Scenario scenario) throws Exception {
        assertNoFault(firstTime("-Xint", "HEDDLE", scenario.name(), "stack"));
        assertNoFault(firstTime("-Xmixed", "HEDDLE", scenario.name(), "stack"));
    }

    @Test
    void aFaultyPoolIsCaughtWithItsScenarioAndFrame() throws Exception {
        assertCaught(
                search("-Xint", "FAULTY", "SUBMIT_WHEN_BUSY", QUICK_STRIDE),
                "SUBMIT_WHEN_BUSY on FAULTY",
                "The call threw, and yet its task was kept",
                "FaultyPool.keepRecord");
    }

    @Test
    void aPoisonedClassIsCaught() throws Exception {
        assertCaught(
                firstTime("-Xint", "FAULTY", "SHUTDOWN_WHEN_IDLE", "stack"),
                "FaultyPool$LateClass: The class is left unusable");
    }

    static Stream<Scenario> calls() {
        return Arrays.stream(Scenario.values()).filter(Scenario::isOneCall);
    }

    /** Heddle's methods are compiled after a few calls, and the caller waits for that. */
    private Outcome search(String mode, String kinds, String scenarios, int stride) throws Exception {
        return new ChildJvm(
                        directory,
                        mode,
                        "-Xbatch",
                        "-XX:MaxJavaStackTraceDepth=32",
                        "-XX:CompileCommand=quiet",
                        "-XX:CompileCommand=CompileThresholdScaling,io.heddle.*::*,0.02",
                        "-XX:CompileCommand=dontinline,io.heddle.exhaustion.*::*")
                .run(StackSearch.class, kinds, scenarios, String.valueOf(stride));
    }
}
