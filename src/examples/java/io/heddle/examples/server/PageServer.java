package io.heddle.examples.server;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;

/** The JDK's HTTP server on a free loopback port, with one pool for requests and another for images. */
final class PageServer implements AutoCloseable {
    private static final int THREADS_PER_POOL = 8;
    private static final int GRACE_SECONDS = 2;

    static {
        // The server writes headers and body separately, so with Nagle's algorithm on, each body would wait some 40 ms
        // for a delayed acknowledgement. It reads this property once, when the first server is made.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final HttpServer server;
    private final ExecutorService requestPool;
    private final ExecutorService imagePool;

    /** Starts a server whose pools come from {@code newFixedThreadPool}. */
    PageServer(IntFunction<ExecutorService> newFixedThreadPool) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        requestPool = newFixedThreadPool.apply(THREADS_PER_POOL);
        imagePool = newFixedThreadPool.apply(THREADS_PER_POOL);
        server.setExecutor(requestPool);
        server.createContext("/", new PageHandler(imagePool));
        server.start();
    }

    InetSocketAddress address() {
        return server.getAddress();
    }

    ExecutorService requestPool() {
        return requestPool;
    }

    ExecutorService imagePool() {
        return imagePool;
    }

    /** Refuses new requests and finishes those under way, which need the image pool and their connections to the end. */
    @Override
    public void close() {
        boolean requestsFinished = drain(requestPool);
        boolean imagesFinished = drain(imagePool);
        server.stop(0);
        if (!requestsFinished || !imagesFinished) {
            throw new IllegalStateException("The server's work was cut short: " + requestPool + ", " + imagePool);
        }
    }

    private static boolean drain(ExecutorService pool) {
        pool.shutdown();
        try {
            if (pool.awaitTermination(GRACE_SECONDS, TimeUnit.SECONDS)) {
                return true;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        pool.shutdownNow();
        return false;
    }
}
