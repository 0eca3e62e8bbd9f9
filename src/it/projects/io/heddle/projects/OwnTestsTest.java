package io.heddle.projects;

import static org.assertj.core.api.Assertions.assertThat;

import example.OwnTests;
import java.nio.file.Path;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other projects' own tests give the same results with the agent as without. */
@Timeout(660)
class OwnTestsTest {
    @ParameterizedTest
    @CsvSource({
        "com.google.common.util.concurrent, .*Test, 1000",
        "org.apache.commons.lang3.concurrent, .*Test, 200",
        "org.apache.commons.pool2.impl, .*\\.Test(GenericObjectPool|GenericKeyedObjectPool|EvictionTimer|Abandoned.*), 190"
    })
    void theResultsAreTheSame(String packageName, String classes, int leastPassed, @TempDir Path directory)
            throws Exception {
        Jvm.Run run = Jvm.compare(directory, Jvm.main(OwnTests.class), packageName, classes);

        long passed = run.results().stream()
                .filter(result -> result.startsWith("SUCCESSFUL"))
                .count();
        System.out.printf(
                "%s: %d of %d tests pass, with %d pools moved%n",
                packageName, passed, run.results().size(), run.pools());
        assertThat(passed).isGreaterThanOrEqualTo(leastPassed);
        assertThat(run.pools()).isPositive();
    }
}
