package io.heddle.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;

/** A real Kafka broker in this JVM, which is its own controller and listens only on loopback. */
final class Broker implements AutoCloseable {
    final String address;

    private final KafkaRaftServer server;

    Broker(Path directory) throws IOException {
        String controller;
        try (ServerSocket first = freePort();
                ServerSocket second = freePort()) {
            address = "127.0.0.1:" + first.getLocalPort();
            controller = "127.0.0.1:" + second.getLocalPort();
        }
        var settings = new Properties();
        settings.put("node.id", "1");
        settings.put("process.roles", "broker,controller");
        settings.put("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
        settings.put("advertised.listeners", "PLAINTEXT://" + address);
        settings.put("controller.listener.names", "CONTROLLER");
        settings.put("controller.quorum.voters", "1@" + controller);
        settings.put("log.dirs", directory.resolve("logs").toString());
        settings.put("offsets.topic.replication.factor", "1");
        settings.put("offsets.topic.num.partitions", "1");
        format(directory.resolve("server.properties"), settings);
        server = new KafkaRaftServer(KafkaConfig.fromProps(settings), Time.SYSTEM);
        server.startup();
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    private static void format(Path file, Properties settings) throws IOException {
        try (Writer writer = Files.newBufferedWriter(file)) {
            settings.store(writer, null);
        }
        String[] arguments = {"format", "--config", file.toString(), "--cluster-id=" + Uuid.randomUuid()};
        assertThat(StorageTool.execute(arguments, System.out)).isZero();
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }
}
