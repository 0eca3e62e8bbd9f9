package io.heddle.projects;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a program in a JVM of its own, which inherits no options and no settings of OpenTelemetry. */
final class Jvm {
    static final Path AGENT = Path.of("tools/agent/target/heddle-agent.jar").toAbsolutePath();

    private static final Pattern POOLS =
            Pattern.compile("^(\\d+) pools?, \\d+ with findings|: (\\d+) pools? terminated", Pattern.MULTILINE);

    /** A program writes its results to the file that its first argument names, apart from what the project logs. */
    record Run(List<String> results, String report) {
        /** Returns how many pools ran on Heddle. */
        long pools() {
            return POOLS.matcher(report)
                    .results()
                    .mapToLong(count -> Long.parseLong(count.group(count.group(1) == null ? 2 : 1)))
                    .sum();
        }
    }

    private Jvm() {}

    /** The jars and classes of the tests, without Heddle. */
    static List<Path> libraries() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .filter(path -> !path.getFileName().toString().startsWith("heddle"))
                .toList();
    }

    static Path locationOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    /** Returns the arguments that start a main class. */
    static List<String> main(Class<?> program) {
        String classPath = libraries().stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        return List.of("-cp", classPath, program.getName());
    }

    static String agent() {
        return "-javaagent:" + AGENT + "=report=report.txt";
    }

    /** Runs a program with the agent and without, at the same time, and returns the run with it if the results are the same. */
    static Run compare(Path directory, List<String> program, String... arguments) throws Exception {
        var without = new FutureTask<>(() -> run(directory.resolve("without"), List.of(), program, arguments));
        new Thread(without).start();
        Run with;
        try {
            with = run(directory.resolve("with"), List.of(agent()), program, arguments);
        } finally {
            without.get();
        }
        assertThat(with.results())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(without.get().results());
        assertThat(with.report()).doesNotContain("could not", "cannot read");
        return with;
    }

    static Run run(Path directory, List<String> options, List<String> program, String... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(program);
        command.add("results.txt");
        command.addAll(List.of(arguments));
        execute(Files.createDirectories(directory), command);
        Path report = directory.resolve("report.txt");
        return new Run(
                Files.readAllLines(directory.resolve("results.txt")),
                Files.exists(report) ? Files.readString(report) : "");
    }

    /** Expects the command to succeed, and returns what it has printed. */
    static String execute(Path directory, List<String> command) throws IOException, InterruptedException {
        Path file = directory.resolve("log.txt");
        var builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(file.toFile());
        builder.environment()
                .keySet()
                .removeIf(name ->
                        name.matches("OTEL_.*|.*JAVA_(TOOL_)?OPTIONS|MAVEN_(BASEDIR|PROJECTBASEDIR|CMD_LINE_ARGS)"));
        Process process = builder.start();
        try {
            boolean succeeds = process.waitFor(10, TimeUnit.MINUTES) && process.exitValue() == 0;
            String log = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
            assertThat(succeeds)
                    .as(
                            "The program exits normally, having logged:%n%s",
                            log.substring(Math.max(log.length() - 10_000, 0)))
                    .isTrue();
            return log;
        } finally {
            process.destroyForcibly().waitFor();
        }
    }
}
