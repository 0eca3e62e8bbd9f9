package io.heddle.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heddle.HeddleExecutor;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** Starts a Boot application, and keeps its log, which it prints if the test fails. */
abstract class BootFixture {
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private final PrintStream console = System.out;
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();

    @RegisterExtension
    final TestExecutionExceptionHandler printLog = (test, failure) -> {
        console.print(log());
        throw failure;
    };

    ConfigurableApplicationContext context;

    @BeforeEach
    final void captureLog() {
        System.setOut(new PrintStream(log, true, UTF_8));
    }

    @AfterEach
    final void closeApplication() {
        try {
            if (context != null) {
                context.close();
            }
        } finally {
            System.setOut(console);
        }
    }

    /** Starts the application without a server. The properties are separated by spaces. */
    final void start(String properties, Class<?>... furtherSources) {
        run(
                new SpringApplicationBuilder(Application.class).sources(furtherSources),
                "spring.main.web-application-type=none " + properties);
    }

    /** Starts the application with its {@link Pages} on a free loopback port. */
    final void serve(String properties, Class<?>... furtherSources) {
        run(new SpringApplicationBuilder(Application.class, Pages.class).sources(furtherSources), properties);
    }

    final void run(SpringApplicationBuilder application, String properties) {
        context = application
                .registerShutdownHook(false)
                .properties("spring.main.banner-mode=off", "server.address=127.0.0.1", "server.port=0")
                .properties(properties.split(" "))
                .run();
    }

    final CompletableFuture<String> fetch(String path) {
        return fetch("local.server.port", path);
    }

    final CompletableFuture<String> fetch(String portProperty, String path) {
        return fetch(context.getEnvironment().getRequiredProperty(portProperty, Integer.class), path);
    }

    final CompletableFuture<String> fetch(int port, String path) {
        var uri = URI.create("http://127.0.0.1:" + port + path);
        return CLIENT.sendAsync(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString())
                .thenApply(HttpResponse::body);
    }

    /** Posts JSON to the application. */
    final HttpResponse<String> post(String path, String json) throws Exception {
        var uri = URI.create(
                "http://127.0.0.1:" + context.getEnvironment().getRequiredProperty("local.server.port") + path);
        return CLIENT.send(
                HttpRequest.newBuilder(uri)
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(json))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    final HeddleExecutor pool(String name) {
        return context.getBean(name, HeddleExecutor.class);
    }

    final String log() {
        return log.toString(UTF_8);
    }

    /** The messages that Heddle logged. */
    final List<String> heddleLog() {
        return log().lines()
                .filter(line -> line.matches(".*\\.Heddle\\w+ *: .*"))
                .map(line -> line.substring(line.indexOf(": ") + 2))
                .toList();
    }
}
