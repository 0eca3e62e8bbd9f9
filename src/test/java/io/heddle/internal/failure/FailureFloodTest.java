package io.heddle.internal.failure;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.ChildProgram;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Unread failures in a heap of 32 MB. */
@Timeout(70)
class FailureFloodTest {
    @TempDir
    Path directory;

    @OnBothKinds
    void floodsFitInMemoryAndEveryUnreadFailureIsAccountedFor(Kind kind) throws Exception {
        assertThat(outputOf(kind, "floods"))
                .containsExactly(
                        "burst: 500 reported, 0 summed up",
                        "all read: 0 reported, 0 summed up",
                        "blocked listener: 1 reported, 30399 summed up",
                        "logged: 100000 in all, few one by one",
                        "many pools: 256 reported while blocked, 300 in the end",
                        "many pools, large failures: 4000 summed up");
    }

    @OnBothKinds
    void aTaskThatFailsWithTheHeapFullCompletesItsFutureAndBreaksNothing(Kind kind) throws Exception {
        assertThat(outputOf(kind, "full"))
                .containsExactly(
                        "completed: true", "afterwards: 1 reported, 1 summed up", "with its own failure: true");
    }

    private List<String> outputOf(Kind kind, String scenario) throws Exception {
        List<String> options = List.of("-Xmx32m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
        return ChildProgram.outputOf(directory, FailureFloodProgram.class, options, kind.name(), scenario);
    }
}
