package io.heddle.internal.timer;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.heddle.HeddleScheduledExecutor;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** No timer is lost, doubled or out of order on a full heap. The interpreter makes every allocation a real one. */
class FullHeapTest {
    static Stream<Arguments> cases() {
        return Stream.of(FullHeapProgram.Case.values())
                .flatMap(each -> Stream.of(arguments(each, false), arguments(each, true)));
    }

    @ParameterizedTest(name = "{0}, decorated {1}")
    @MethodSource("cases")
    void nothingIsLost(FullHeapProgram.Case each, boolean decorated, @TempDir Path directory) throws Exception {
        Path output = directory.resolve("output");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xint",
                        "-Xmx8m",
                        "-XX:+UseSerialGC",
                        "-cp",
                        homeOf(HeddleScheduledExecutor.class) + File.pathSeparator + homeOf(FullHeapProgram.class),
                        FullHeapProgram.class.getName(),
                        each.name(),
                        String.valueOf(decorated))
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(child.waitFor(25, SECONDS)).as("every timer came").isTrue();
            assertThat(child.exitValue()).as(Files.readString(output)).isZero();
        } finally {
            child.destroyForcibly();
        }
    }

    private static Path homeOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
