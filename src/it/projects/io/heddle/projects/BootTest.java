package io.heddle.projects;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A Spring Boot application in a fat jar. */
@Timeout(180)
class BootTest {
    private static final String SPRINGS_POOL =
            "org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor.initializeExecutor(";

    @TempDir
    private Path directory;

    @Test
    void itDoesTheSameWithTheAgentAsWithout() throws Exception {
        Jvm.Run run = Jvm.compare(directory, FatJar.build(directory));

        assertThat(run.results())
                .contains("async: task-1", "scheduled: scheduling-1", "page: open", "core threads: 8.0");
        assertThat(run.report())
                .contains("\"" + SPRINGS_POOL, "ThreadPoolTaskScheduler.createExecutor(", "Places left alone: none");
    }

    @Test
    void anApplicationWithHeddleSeesTheMovedPoolsInItsActuator() throws Exception {
        List<String> shop = FatJar.build(directory, Jvm.locationOf(HeddleExecutor.class));

        Jvm.Run run =
                Jvm.run(directory, List.of(Jvm.agent(), "-Dheddle.enabled=true", "-Dshop.pages=actuator/heddle"), shop);

        assertThat(run.results()).contains("async: task-1", "scheduled: scheduling-1", "page: open");
        assertThat(run.results()).last().asString().contains("example.boot.Shop.audit(");
        assertThat(run.report()).contains("\"example.boot.Shop.audit(");
    }
}
