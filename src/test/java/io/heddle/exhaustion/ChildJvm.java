package io.heddle.exhaustion;

import static java.util.concurrent.TimeUnit.MINUTES;

import io.heddle.HeddlePool;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.objectweb.asm.ClassReader;

/** Runs a program of the tests in a new JVM, which keeps its files in the given directory. */
public final class ChildJvm {
    private static final long LIMIT_MINUTES = 10;

    private final Path directory;
    private final List<String> command = new ArrayList<>();

    /** How a JVM ended. The output leaves out what the pools logged, unless the JVM ended without a verdict. */
    public record Outcome(int exitCode, String output) {}

    public ChildJvm(Path directory, String... options) {
        this.directory = directory;
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:-PrintWarnings"));
        // Otherwise a collection leaves some garbage in place, and a later one finds room in a heap that was full.
        command.add("-XX:MarkSweepDeadRatio=0");
        command.addAll(List.of(options));
    }

    public Outcome run(Class<?> program, String... arguments) throws IOException, InterruptedException {
        command.add("--class-path=" + locationOf(HeddlePool.class) + File.pathSeparator + copyOf(Launcher.class));
        command.addAll(List.of(Launcher.class.getName(), locationOf(program)));
        return start(program, arguments);
    }

    Outcome runWithAgent(Class<?> program, String... arguments) throws IOException, InterruptedException {
        var manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", AllocationAgent.class.getName());
        manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
        Path agent = directory.resolve("agent.jar");
        new JarOutputStream(Files.newOutputStream(agent), manifest).close();
        command.add("-javaagent:" + agent);
        command.add("-Xbootclasspath/a:" + copyOf(Shortage.class));
        command.add("--class-path="
                + String.join(
                        File.pathSeparator,
                        locationOf(HeddlePool.class),
                        locationOf(program),
                        locationOf(ClassReader.class)));
        return start(program, arguments);
    }

    private Outcome start(Class<?> program, String... arguments) throws IOException, InterruptedException {
        command.add(program.getName());
        command.addAll(List.of(arguments));
        Path output = directory.resolve("output.txt");
        Path errors = directory.resolve("errors.txt");
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            if (!process.waitFor(LIMIT_MINUTES, MINUTES)) {
                throw new AssertionError("The JVM never ended:\n" + Files.readString(output));
            }
            String text = Files.readString(output);
            boolean hasVerdict = text.strip().endsWith(" faults");
            return new Outcome(process.exitValue(), hasVerdict ? text : text + Files.readString(errors));
        } finally {
            process.destroyForcibly();
        }
    }

    /** Returns a class path entry that holds only this class. */
    private Path copyOf(Class<?> type) throws IOException {
        String name = type.getName().replace('.', '/') + ".class";
        Path root = Files.createTempDirectory(directory, "classes");
        Files.createDirectories(root.resolve(name).getParent());
        try (InputStream bytes = type.getResourceAsStream("/" + name)) {
            Files.copy(bytes, root.resolve(name));
        }
        return root;
    }

    private static String locationOf(Class<?> type) {
        try {
            return Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (URISyntaxException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
