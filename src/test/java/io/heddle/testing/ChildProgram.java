package io.heddle.testing;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddlePool;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a program in a JVM of its own, with only the library and the tests on its class path. */
public final class ChildProgram {
    private ChildProgram() {}

    /** Fails unless the program ends well within a minute. */
    public static List<String> outputOf(Path directory, Class<?> program, List<String> options, String... arguments)
            throws Exception {
        List<String> command = new ArrayList<>(options);
        command.add("--class-path=" + locationOf(HeddlePool.class) + File.pathSeparator + locationOf(program));
        command.add(program.getName());
        command.addAll(List.of(arguments));
        return outputOf(directory, command);
    }

    /** Likewise for a program that is one source file. */
    public static List<String> outputOfSource(Path directory, String source) throws Exception {
        Path file = Files.writeString(directory.resolve("Program.java"), source);
        return outputOf(directory, List.of("--class-path=" + locationOf(HeddlePool.class), file.toString()));
    }

    /** Likewise for whatever these arguments to {@code java} run. */
    public static List<String> outputOf(Path directory, List<String> arguments) throws Exception {
        Path output = directory.resolve("output");
        List<String> command = new ArrayList<>(arguments);
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(60, SECONDS)).as("the program ends").isTrue();
            assertThat(process.exitValue()).as(Files.readString(output)).isZero();
            return Files.readAllLines(output).stream()
                    .filter(line -> !line.contains("Picked up "))
                    .toList();
        } finally {
            process.destroyForcibly();
        }
    }

    public static String locationOf(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString();
    }
}
