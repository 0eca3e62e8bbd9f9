package io.heddle.internal.monitor;

import static io.heddle.testing.ChildProgram.locationOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddlePool;
import io.heddle.testing.ChildProgram;
import io.heddle.testing.JavaBaseProgram;
import io.heddle.testing.LateRecordingProgram;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a JVM of its own can show: missing modules, the module path, and a recorder that has yet to start. */
class OtherRuntimesTest {
    private static final String[] WITH_ONLY_JAVA_BASE = {
        "modules beyond java.base: []",
        "pool: 3 completed, 1 failed, 1 rejected, timed",
        "scheduler: 1 completed, 0 failed, 0 rejected, timed",
        "findings: [STALLED, STUCK_TASK, REJECTING]",
        "jmx: java.lang.IllegalStateException: jmx needs the java.management module, which this runtime lacks"
    };

    @TempDir
    private Path directory;

    private List<String> outputOf(String... arguments) throws Exception {
        return ChildProgram.outputOf(directory, List.of(arguments));
    }

    @Test
    void theLibraryNeedsOnlyJavaBaseOnTheClassPath() throws Exception {
        String classPath = locationOf(HeddlePool.class) + File.pathSeparator + locationOf(getClass());

        assertThat(outputOf("--limit-modules=java.base", "--class-path=" + classPath, JavaBaseProgram.class.getName()))
                .startsWith("module: null")
                .endsWith(WITH_ONLY_JAVA_BASE)
                .hasSize(WITH_ONLY_JAVA_BASE.length + 1);
    }

    @Test
    void theLibraryNeedsOnlyJavaBaseOnTheModulePath() throws Exception {
        assertThat(outputOf(
                        "--limit-modules=java.base",
                        "--module-path=" + locationOf(HeddlePool.class),
                        "--add-modules=io.heddle",
                        "--class-path=" + locationOf(getClass()),
                        JavaBaseProgram.class.getName()))
                .startsWith("module: io.heddle")
                .endsWith(WITH_ONLY_JAVA_BASE)
                .hasSize(WITH_ONLY_JAVA_BASE.length + 1);
    }

    @Test
    void theFirstRecordingOfAJvmGetsEveryEventOfAPoolThatWasAlreadyRunning() throws Exception {
        assertThat(outputOf(
                        "--module-path=" + locationOf(HeddlePool.class),
                        "--add-modules=io.heddle",
                        "--class-path=" + locationOf(getClass()),
                        LateRecordingProgram.class.getName(),
                        directory.resolve("late.jfr").toString()))
                .containsExactly(
                        "the pool started the recorder: false",
                        "queue size by JMX: 0",
                        "io.heddle.Rejection",
                        "io.heddle.SlowTask",
                        "io.heddle.Statistics",
                        "io.heddle.WorkerStart",
                        "io.heddle.WorkerStop");
    }
}
