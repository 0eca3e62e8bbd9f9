package io.heddle.frameworks;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a program in a JVM of its own, which inherits no options and no settings of OpenTelemetry. */
final class ChildProcess {
    private ChildProcess() {}

    /** Returns the lines that it printed. Its class path is Heddle, the tests, and the jars of the given classes. */
    static List<String> run(
            Class<?> program, List<Class<?>> libraries, List<String> options, Map<String, String> environment)
            throws IOException, InterruptedException {
        String classPath = Stream.concat(Stream.of(program, HeddleExecutor.class), libraries.stream())
                .map(ChildProcess::locationOf)
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classPath));
        command.addAll(options);
        command.add(program.getName());

        Path output = Files.createTempFile("heddle-child", ".txt");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(name -> name.matches("OTEL_.*|.*JAVA_(TOOL_)?OPTIONS"));
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            boolean exited = process.waitFor(120, SECONDS);
            List<String> lines = Files.readAllLines(output);
            assertThat(exited && process.exitValue() == 0)
                    .as("%s exits normally, having printed:%n%s", program, String.join("\n", lines))
                    .isTrue();
            return lines;
        } finally {
            process.destroyForcibly().waitFor();
            Files.delete(output);
        }
    }

    static String locationOf(Class<?> type) {
        try {
            return Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (URISyntaxException malformed) {
            throw new IllegalStateException(malformed);
        }
    }
}
