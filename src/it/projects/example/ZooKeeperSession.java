package example;

import java.io.File;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.ZooDefs.Ids;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** A ZooKeeper server on loopback, and a client that writes many nodes at once, reads them and watches one. */
public final class ZooKeeperSession {
    public static final int NODES = 1_000;

    private static final int TICK_MILLIS = 2_000;

    private ZooKeeperSession() {}

    public static void main(String[] arguments) throws Exception {
        File data = Files.createDirectories(Path.of("data")).toFile();
        var connections =
                ServerCnxnFactory.createFactory(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 10);
        connections.startup(new ZooKeeperServer(data, data, TICK_MILLIS));
        var client = new ZooKeeper("127.0.0.1:" + connections.getLocalPort(), 20 * TICK_MILLIS, event -> {});
        try {
            Files.write(Path.of(arguments[0]), use(client));
        } finally {
            client.close();
            connections.shutdown();
        }
    }

    private static List<String> use(ZooKeeper client) throws Exception {
        List<String> results = new CopyOnWriteArrayList<>();
        client.create("/jobs", new byte[0], Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
        for (int node = 0; node < NODES; node++) {
            client.create(
                    "/jobs/",
                    new byte[node],
                    Ids.OPEN_ACL_UNSAFE,
                    CreateMode.EPHEMERAL_SEQUENTIAL,
                    (status, path, number, name) -> results.add(number + " is " + name + ", status " + status),
                    node);
        }
        var watched = new CompletableFuture<WatchedEvent>();
        client.exists("/jobs", watched::complete);
        client.setData("/jobs", new byte[1], -1);
        results.add("watched: " + watched.get().getType());
        results.add("children: " + client.getChildren("/jobs", false).size());
        return results;
    }
}
