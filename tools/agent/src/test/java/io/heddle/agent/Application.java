package io.heddle.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** A program that is compiled from text, and run in a JVM of its own with the agent's finished jar. */
final class Application {
    static final Path AGENT = Path.of("target", "heddle-agent.jar").toAbsolutePath();
    static final String LIBRARY = locationOf(HeddleExecutor.class);

    private static final Pattern CLASS_NAME = Pattern.compile("(?:class|interface) (\\w+)");
    private static final String IMPORTS =
            "import java.util.*; import java.util.concurrent.*; import java.util.function.*;"
                    + " import java.nio.file.*; import static java.util.concurrent.TimeUnit.*; ";

    record Result(int status, List<String> output, String errors) {}

    final Path classes;
    private final Path directory;

    Application(Path directory) throws IOException {
        this.directory = directory;
        classes = Files.createDirectories(directory.resolve("classes"));
    }

    static String agent(String options) {
        return "-javaagent:" + AGENT + (options.isEmpty() ? "" : "=" + options);
    }

    /** Each source is one class of the package {@code example}, or a module's declaration. It keeps its line numbers. */
    Application compile(List<String> options, String... sources) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-nowarn", "-d", classes.toString()));
        arguments.addAll(options);
        for (String source : sources) {
            Matcher name = CLASS_NAME.matcher(source);
            boolean isClass = name.find();
            Path file = directory.resolve((isClass ? name.group(1) : "module-info") + ".java");
            arguments.add(Files.writeString(file, isClass ? "package example; " + IMPORTS + source : source)
                    .toString());
        }
        var messages = new ByteArrayOutputStream();
        int status =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new));
        assertThat(status).as(messages.toString(StandardCharsets.UTF_8)).isZero();
        return this;
    }

    Application compile(String... sources) throws IOException {
        return compile(List.of("-cp", LIBRARY + File.pathSeparator + classes), sources);
    }

    /** Runs {@code example.Main} on the class path, and expects it to succeed. */
    Result run(String... jvmOptions) throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(List.of("-cp", classes.toString()));
        arguments.addAll(List.of(jvmOptions));
        arguments.add("example.Main");
        Result result = java(arguments.toArray(String[]::new));
        assertThat(result.status()).as(result.errors()).isZero();
        return result;
    }

    Result java(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        command.addAll(List.of(arguments));
        Path output = directory.resolve("output.txt");
        Path errors = directory.resolve("errors.txt");
        var builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile());
        builder.environment().keySet().removeIf(name -> name.matches(".*JAVA_(TOOL_)?OPTIONS"));
        Process process = builder.start();
        try {
            assertThat(process.waitFor(60, TimeUnit.SECONDS))
                    .as("The program ends")
                    .isTrue();
            return new Result(process.exitValue(), Files.readAllLines(output), Files.readString(errors));
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    private static String locationOf(Class<?> type) {
        return Path.of(URI.create(
                        type.getProtectionDomain().getCodeSource().getLocation().toString()))
                .toString();
    }
}
