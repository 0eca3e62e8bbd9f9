package io.heddle.frameworks;

import static io.heddle.frameworks.Submission.EXECUTE;
import static io.heddle.frameworks.Submission.FIXED_DELAY;
import static io.heddle.frameworks.Submission.FIXED_RATE;
import static io.heddle.frameworks.Submission.INVOKE_ALL;
import static io.heddle.frameworks.Submission.INVOKE_ANY;
import static io.heddle.frameworks.Submission.RUN_ASYNC;
import static io.heddle.frameworks.Submission.TIMED_INVOKE_ALL;
import static io.heddle.frameworks.Submission.TIMED_INVOKE_ANY;
import static org.assertj.core.api.Assertions.assertThat;

import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.common.ComponentLoader;
import io.opentelemetry.context.Context;
import io.opentelemetry.javaagent.OpenTelemetryAgent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@link TracedProgram} under the real agent, which exports nothing and asks no cloud where it is. */
@Timeout(90)
class OpenTelemetryAgentTest {
    private static final String FLAG =
            "-Dotel.instrumentation.executors.include=io.heddle.HeddleExecutor,io.heddle.HeddleScheduledExecutor";

    private static final List<Class<?>> LIBRARIES =
            List.of(GlobalOpenTelemetry.class, Context.class, ComponentLoader.class, OpenTelemetryAgent.class);

    private static final List<String> AGENT = List.of(
            "-javaagent:" + ChildProcess.locationOf(OpenTelemetryAgent.class),
            "-Dotel.traces.exporter=none",
            "-Dotel.metrics.exporter=none",
            "-Dotel.logs.exporter=none",
            "-Dotel.java.enabled.resource.providers=io.opentelemetry.sdk.autoconfigure.EnvironmentResourceProvider",
            "-Dotel.resource.providers.aws.enabled=false",
            "-Dotel.resource.providers.azure.enabled=false",
            "-Dotel.resource.providers.gcp.enabled=false");

    private static final Set<Submission> NOTHING = Set.of();
    private static final Set<Submission> PERIODIC = EnumSet.of(FIXED_RATE, FIXED_DELAY);
    private static final Set<Submission> EVERYTHING = EnumSet.allOf(Submission.class);

    @Test
    void withoutTheFlagContextIsLostAndOneWarningGivesTheFlag() throws Exception {
        List<String> output = runUnderAgent(Map.of());

        assertJdkPoolsLoseOnlyPeriodicTasks(output);
        assertPoolsLose(
                output, EnumSet.of(EXECUTE, INVOKE_ALL, TIMED_INVOKE_ALL, INVOKE_ANY, TIMED_INVOKE_ANY, RUN_ASYNC));
        assertSchedulersLose(output, EVERYTHING);
        assertThat(output)
                .contains("single thread loses []", "decorated pool loses []", "decorated scheduler loses []");
        assertThat(log(output))
                .containsExactly("io.heddle WARNING The OpenTelemetry agent does not know io.heddle.HeddleExecutor,"
                        + " so its tasks can lose their trace context. Start the JVM with " + FLAG);
    }

    @Test
    void withTheFlagThePoolsMatchTheJdksInSilence() throws Exception {
        List<String> output = runUnderAgent(Map.of(), FLAG);

        assertJdkPoolsLoseOnlyPeriodicTasks(output);
        assertPoolsLose(output, NOTHING);
        assertSchedulersLose(output, PERIODIC);
        assertThat(output)
                .contains("single thread loses []", "decorated pool loses []", "decorated scheduler loses []");
        assertThat(log(output)).isEmpty();
    }

    @Test
    void fileThatNamesOnePoolBringsAWarningForTheOtherWhichKeepsTheUsersList(@TempDir Path directory) throws Exception {
        Path file = Files.writeString(
                directory.resolve("agent.properties"),
                "otel.instrumentation.executors.include=com.example.Pool, io.heddle.HeddleExecutor");

        List<String> output = runUnderAgent(Map.of(), "-Dotel.javaagent.configuration-file=" + file);

        assertPoolsLose(output, NOTHING);
        assertSchedulersLose(output, EVERYTHING);
        assertThat(log(output))
                .singleElement()
                .asString()
                .contains("does not know io.heddle.HeddleScheduledExecutor,")
                .endsWith("include=com.example.Pool,io.heddle.HeddleExecutor,io.heddle.HeddleScheduledExecutor");
    }

    @Test
    void includingAllExecutorsThroughTheEnvironmentNeedsNoWarning() throws Exception {
        List<String> output = runUnderAgent(Map.of("OTEL_INSTRUMENTATION_EXECUTORS_INCLUDE_ALL", "true"));

        assertPoolsLose(output, NOTHING);
        assertSchedulersLose(output, PERIODIC);
        assertThat(log(output)).isEmpty();
    }

    @Test
    void agentThatLeavesExecutorsAloneNeedsNoWarning() throws Exception {
        assertNothingIsTracedOrLogged(runUnderAgent(
                Map.of(),
                "-Dotel.instrumentation.common.default-enabled=false",
                "-Dotel.instrumentation.opentelemetry-api.enabled=true"));
    }

    @Test
    void disabledAgentNeedsNoWarning() throws Exception {
        assertNothingIsTracedOrLogged(runUnderAgent(Map.of(), "-Dotel.javaagent.enabled=false"));
    }

    @Test
    void agentThatIsOnlyOnTheClassPathNeedsNoWarning() throws Exception {
        assertNothingIsTracedOrLogged(ChildProcess.run(TracedProgram.class, LIBRARIES, List.of(), Map.of()));
    }

    private static List<String> runUnderAgent(Map<String, String> environment, String... flags) throws Exception {
        List<String> options = new ArrayList<>(AGENT);
        options.addAll(List.of(flags));
        return ChildProcess.run(TracedProgram.class, LIBRARIES, options, environment);
    }

    private static List<String> log(List<String> output) {
        return output.stream().filter(line -> line.startsWith("io.heddle ")).toList();
    }

    private static void assertJdkPoolsLoseOnlyPeriodicTasks(List<String> output) {
        assertThat(output).contains("JDK pool loses []", "JDK scheduler loses " + PERIODIC);
    }

    private static void assertPoolsLose(List<String> output, Set<Submission> lost) {
        assertThat(output).contains("pool loses " + lost, "built pool loses " + lost, "pool subclass loses " + lost);
    }

    private static void assertSchedulersLose(List<String> output, Set<Submission> lost) {
        assertThat(output)
                .contains(
                        "scheduler loses " + lost, "built scheduler loses " + lost, "scheduler subclass loses " + lost);
    }

    private static void assertNothingIsTracedOrLogged(List<String> output) {
        assertThat(output).contains("JDK scheduler loses " + EVERYTHING, "scheduler loses " + EVERYTHING);
        assertThat(log(output)).isEmpty();
    }
}
