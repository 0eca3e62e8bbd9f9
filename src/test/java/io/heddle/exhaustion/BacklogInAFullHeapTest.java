package io.heddle.exhaustion;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.ChildProgram;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An allocation that fails costs several garbage collections, so a worker must not try one again for each task. */
class BacklogInAFullHeapTest {
    @ParameterizedTest
    @ValueSource(strings = {"plain", "key", "scheduler"})
    @Timeout(120)
    void theBacklogRunsWithFewCollections(String kind, @TempDir Path directory) throws Exception {
        // The compiler would ask for memory too.
        List<String> output = ChildProgram.outputOf(
                directory, BacklogInAFullHeapProgram.class, List.of("-Xmx16m", "-XX:+UseG1GC", "-Xint"), kind);

        assertThat(output).hasSize(1);
        assertThat(Integer.parseInt(output.get(0))).isLessThan(200);
    }
}
