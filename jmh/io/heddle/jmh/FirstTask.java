package io.heddle.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heddle.HeddleExecutor;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The time from nothing to the end of a JVM's first task. JMH's own JVM has already paid for lambdas and {@code
 * VarHandle}s, so each iteration runs {@link FirstTaskProgram} in a new one. JMH's own score means nothing.
 */
@Fork(1)
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 3)
@Measurement(iterations = 30)
@OutputTimeUnit(TimeUnit.SECONDS)
public class FirstTask extends SuiteDefaults {
    /** What the program starts. */
    public enum Kind {
        FIXED,
        SCHEDULER
    }

    /** What an iteration's program printed. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        public long firstTaskNanos;
    }

    @Param
    public Maker pool;

    @Param
    public Kind kind;

    @Benchmark
    @Workload(title = "A new JVM's first pool and task", metrics = Metric.FIRST_TASK)
    public void inNewJvm(Counters counters) throws IOException, InterruptedException, URISyntaxException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        location(HeddleExecutor.class) + File.pathSeparator + location(FirstTaskProgram.class),
                        FirstTaskProgram.class.getName(),
                        kind.name(),
                        pool.name())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException("The program failed:\n" + output);
        }
        counters.firstTaskNanos = Long.parseLong(output.strip());
    }

    private static Path location(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
