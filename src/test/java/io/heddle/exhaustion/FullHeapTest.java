package io.heddle.exhaustion;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.ChildProgram;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Fills the heap of a new JVM, where no pool has had to recover from anything before. */
class FullHeapTest extends SearchFixture {
    @ParameterizedTest
    @CsvSource({
        "-Xint, FIRST_EXECUTE-CANCEL",
        "-Xint, SHUTDOWN_WHEN_IDLE-SHUTDOWN_NOW",
        "-Xint, TAKE-RETIRE_WORKER",
        "-Xint, FIRST_LANE-HAND_OVER_SORTED",
        "-Xmixed, EXECUTE_WHEN_IDLE-SHUTDOWN_NOW",
        "-Xmixed, 'REPLACE_WORKER,FIRE_TIMERS'"
    })
    void everyPoolRecovers(String mode, String scenarios) throws Exception {
        assertNoFault(firstTime(mode, "HEDDLE", scenarios, "heap"));
    }

    @ParameterizedTest
    @Exhaustive
    @EnumSource
    void everyPoolRecoversFromEachScenarioAsTheVeryFirst(Scenario scenario) throws Exception {
        assertNoFault(firstTime("-Xint", "HEDDLE", scenario.name(), "heap"));
        assertNoFault(firstTime("-Xmixed", "HEDDLE", scenario.name(), "heap"));
    }

    @Test
    void aFaultyPoolIsCaughtWithItsScenario() throws Exception {
        assertCaught(
                firstTime("-Xint", "FAULTY", "TAKE", "heap"),
                "TAKE on FAULTY, first in a full heap: The pool cancelled an accepted task");
    }

    @Test
    void aWarningInAFullHeapLeavesTheJvmsLoggingUsable(@TempDir Path output) throws Exception {
        List<String> options =
                List.of("-Xmx32m", "-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0", "-XX:TieredStopAtLevel=1");

        assertThat(ChildProgram.outputOf(output, FirstWarningProgram.class, options))
                .anyMatch(line -> line.endsWith("Logging still works"))
                .noneMatch(line -> line.contains("Could not initialize"));
    }

    /** Each has an initializer, which would leave it unusable if it ran on a worker in a full heap. */
    @Test
    void theJdksClassesThatEveryTimerNeedsComeWithTheScheduler(@TempDir Path output) throws Exception {
        List<String> loaded = ChildProgram.outputOf(output, FirstTimerProgram.class, List.of("-Xlog:class+load::none"));

        assertThat(loaded.stream().dropWhile(line -> !line.contains("FirstTimerProgram$Made")))
                .isNotEmpty()
                .noneMatch(line -> line.matches(
                        "java\\.(util\\.concurrent\\.TimeUnit|lang\\.Thread\\$State|lang\\.System\\$Logger).*"));
    }
}
