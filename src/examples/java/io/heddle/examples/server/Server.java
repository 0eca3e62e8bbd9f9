package io.heddle.examples.server;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;

/** The JDK's HTTP server on a free loopback port. Closing it also stops its pool. */
final class Server implements AutoCloseable {
    private static final int MAX_CONNECTIONS = 1_000;

    // The JDK reads these properties once, when the first server is made.
    static {
        // Headers and body are written separately, so Nagle's algorithm would hold each body back for some 40 ms.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        // By default the server hangs up on a user if 200 others are between requests.
        System.setProperty("sun.net.httpserver.maxIdleConnections", Integer.toString(MAX_CONNECTIONS));
    }

    private final HttpServer server;
    private final ExecutorService pool;

    Server(ExecutorService pool, HttpHandler handler) throws IOException {
        this.pool = pool;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), MAX_CONNECTIONS);
        server.setExecutor(pool);
        server.createContext("/", handler);
        server.start();
    }

    InetSocketAddress address() {
        return server.getAddress();
    }

    @Override
    public void close() {
        server.stop(0);
        pool.shutdownNow();
    }
}
