package io.heddle.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.Tomcat;
import org.jspecify.annotations.Nullable;

/** HTTP servers that hand every request to the pool that they are given, and answer it with a few bytes. */
public enum Server {
    HTTP_SERVER,
    TOMCAT;

    private static final byte[] BODY = "Hello".getBytes(UTF_8);
    private static final int BACKLOG = 1_024;

    /** A server that is listening on the loopback interface. */
    record Running(int port, AutoCloseable stop) {}

    Running start(Executor pool) throws IOException, LifecycleException {
        return switch (this) {
            case HTTP_SERVER -> startHttpServer(pool, () -> {});
            case TOMCAT -> startTomcat(pool, () -> {});
        };
    }

    /** Starts a server that does the given work before each answer. */
    static Running startHttpServer(Executor pool, Runnable work) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BACKLOG);
        server.setExecutor(pool);
        server.createContext("/", exchange -> {
            try (exchange) {
                work.run();
                exchange.sendResponseHeaders(200, BODY.length);
                exchange.getResponseBody().write(BODY);
            }
        });
        server.start();
        return new Running(server.getAddress().getPort(), () -> server.stop(0));
    }

    /** Starts a server that does the given work before each answer. Without a pool, Tomcat makes its own. */
    static Running startTomcat(@Nullable Executor pool, Runnable work) throws LifecycleException {
        Tomcat tomcat = new Tomcat();
        tomcat.setSilent(true);
        tomcat.setBaseDir(Path.of("tomcat").toAbsolutePath().toString());
        tomcat.setPort(0);
        Connector connector = tomcat.getConnector();
        connector.setProperty("address", InetAddress.getLoopbackAddress().getHostAddress());
        connector.setProperty("acceptCount", String.valueOf(BACKLOG));
        connector.setProperty("maxKeepAliveRequests", "-1");
        connector.getProtocolHandler().setExecutor(pool);
        Tomcat.addServlet(tomcat.addContext("", null), "hello", new Hello(work)).addMapping("/");
        tomcat.start();
        return new Running(connector.getLocalPort(), tomcat::stop);
    }

    private static final class Hello extends HttpServlet {
        private static final long serialVersionUID = 1;

        private final transient Runnable work;

        Hello(Runnable work) {
            this.work = work;
        }

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            work.run();
            response.setContentLength(BODY.length);
            response.getOutputStream().write(BODY);
        }
    }
}
