package io.heddle.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.ttl.TransmittableThreadLocal;
import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.common.ComponentLoader;
import io.opentelemetry.context.Context;
import io.opentelemetry.javaagent.OpenTelemetryAgent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs {@link AgentProgram} under the real agents. OpenTelemetry's exports nothing and asks no cloud where it is. */
@Timeout(150)
class AgentTest {
    private static final List<Class<?>> LIBRARIES = List.of(
            GlobalOpenTelemetry.class,
            Context.class,
            ComponentLoader.class,
            TransmittableThreadLocal.class,
            Assertions.class);

    private static final List<String> OPEN_TELEMETRY = List.of(
            "-javaagent:" + ChildProcess.locationOf(OpenTelemetryAgent.class),
            "-Dtest.spans=true",
            "-Dotel.traces.exporter=none",
            "-Dotel.metrics.exporter=none",
            "-Dotel.logs.exporter=none",
            "-Dotel.java.enabled.resource.providers=io.opentelemetry.sdk.autoconfigure.EnvironmentResourceProvider",
            "-Dotel.resource.providers.aws.enabled=false",
            "-Dotel.resource.providers.azure.enabled=false",
            "-Dotel.resource.providers.gcp.enabled=false");

    private static final String TRANSMITTABLE_AGENT =
            "-javaagent:" + ChildProcess.locationOf(TransmittableThreadLocal.class);

    private static final List<String> TRANSMITTABLE = List.of(TRANSMITTABLE_AGENT, "-Dtest.values=true");

    @Test
    void transmittableThreadLocal() throws Exception {
        check(TRANSMITTABLE, List.of());
    }

    @Test
    void transmittableThreadLocalWithWorkersThatInheritNothing() throws Exception {
        check(
                List.of(TRANSMITTABLE_AGENT + "=ttl.agent.disable.inheritable.for.thread.pool:true"),
                List.of("-Dtest.values=true"));
    }

    @Test
    void openTelemetry() throws Exception {
        check(OPEN_TELEMETRY, List.of());
    }

    @Test
    void openTelemetryWithThePoolsOnItsList() throws Exception {
        check(
                OPEN_TELEMETRY,
                List.of(
                        "-Dotel.instrumentation.executors.include=io.heddle.HeddleExecutor,io.heddle.HeddleScheduledExecutor"));
    }

    /** In the other order, the transmittable-thread-local agent comes too late to rewrite even the JDK's own pools. */
    @Test
    void both() throws Exception {
        check(TRANSMITTABLE, OPEN_TELEMETRY);
    }

    private static void check(List<String> first, List<String> second) throws Exception {
        List<String> options = new ArrayList<>(first);
        options.addAll(second);

        List<String> output = ChildProcess.run(AgentProgram.class, LIBRARIES, options, Map.of());

        assertThat(String.join("\n", output)).doesNotContain("FAILED", "Heddle").contains("every case has run");
    }
}
