package io.heddle.projects;

import static org.assertj.core.api.Assertions.assertThat;

import example.OkHttpCalls;
import example.ZooKeeperSession;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Other projects' servers and clients do the same with the agent as without. */
@Timeout(180)
class ServersTest {
    @TempDir
    private Path directory;

    @Test
    void okHttp() throws Exception {
        Jvm.Run run = Jvm.compare(directory, Jvm.main(OkHttpCalls.class));

        assertThat(run.results()).hasSize(OkHttpCalls.CALLS + 2).contains("200 /7", "cancelled", "echo hello");
        assertThat(run.report()).contains("\"okhttp3.Dispatcher.executorService(", "Places left alone: none");
    }

    @Test
    void zooKeeper() throws Exception {
        Jvm.Run run = Jvm.compare(directory, Jvm.main(ZooKeeperSession.class));

        assertThat(run.results()).contains("children: " + ZooKeeperSession.NODES, "watched: NodeDataChanged");
        assertThat(run.report())
                .contains("\"org.apache.zookeeper.server.WorkerService.start(", "Places left alone: none");
    }
}
