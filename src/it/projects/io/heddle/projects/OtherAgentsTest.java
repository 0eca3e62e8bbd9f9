package io.heddle.projects;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.ttl.TransmittableThreadLocal;
import example.CarriedContext;
import io.opentelemetry.javaagent.OpenTelemetryAgent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Context reaches the tasks of moved pools, whichever agent comes first. OpenTelemetry's exports nothing and asks no cloud where it is. */
@Timeout(180)
class OtherAgentsTest {
    @TempDir
    private Path directory;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void openTelemetry(boolean isHeddleFirst) throws Exception {
        check(
                "span",
                isHeddleFirst,
                List.of(
                        "-javaagent:" + Jvm.locationOf(OpenTelemetryAgent.class),
                        "-Dotel.traces.exporter=none",
                        "-Dotel.metrics.exporter=none",
                        "-Dotel.logs.exporter=none",
                        "-Dotel.java.enabled.resource.providers=io.opentelemetry.sdk.autoconfigure.EnvironmentResourceProvider",
                        "-Dotel.resource.providers.aws.enabled=false",
                        "-Dotel.resource.providers.azure.enabled=false",
                        "-Dotel.resource.providers.gcp.enabled=false"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void transmittableThreadLocal(boolean isHeddleFirst) throws Exception {
        check("value", isHeddleFirst, List.of("-javaagent:" + Jvm.locationOf(TransmittableThreadLocal.class)));
    }

    private void check(String context, boolean isHeddleFirst, List<String> otherAgent) throws Exception {
        List<String> options = new ArrayList<>(otherAgent);
        options.add(isHeddleFirst ? 0 : options.size(), Jvm.agent());

        Jvm.Run run = Jvm.run(directory, options, Jvm.main(CarriedContext.class), context);

        assertThat(run.results())
                .hasSize(9)
                .endsWith("on JMX: true")
                .filteredOn(result -> result.endsWith(": carried"))
                .hasSize(8);
        assertThat(run.pools()).isEqualTo(4);
    }
}
