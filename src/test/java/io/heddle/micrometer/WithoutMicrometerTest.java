package io.heddle.micrometer;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.testing.OneTaskProgram;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a program in a JVM that has the library and none of its optional dependencies. */
class WithoutMicrometerTest {
    @TempDir
    Path directory;

    @Test
    void theLibraryRunsOnTheClassPath() throws Exception {
        assertThat(outputWith(
                        "-cp",
                        locationOf(HeddleExecutor.class) + File.pathSeparator + locationOf(OneTaskProgram.class)))
                .endsWith("ran in module null");
    }

    @Test
    void theLibraryRunsOnTheModulePath() throws Exception {
        assertThat(outputWith(
                        "--module-path=" + locationOf(HeddleExecutor.class),
                        "--add-modules=io.heddle",
                        "-cp",
                        locationOf(OneTaskProgram.class)))
                .endsWith("ran in module io.heddle");
    }

    private String outputWith(String... options) throws Exception {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(options));
        command.add(OneTaskProgram.class.getName());
        Path output = directory.resolve("output");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(20, SECONDS)).as("the program ends").isTrue();
            assertThat(process.exitValue()).as(Files.readString(output)).isZero();
            return Files.readString(output);
        } finally {
            process.destroyForcibly();
        }
    }

    private static String locationOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString();
    }
}
