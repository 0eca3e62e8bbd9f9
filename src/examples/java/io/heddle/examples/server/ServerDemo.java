package io.heddle.examples.server;

import io.heddle.HeddleExecutor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;

/**
 * Puts an HTTP server under a changing load, first on the JDK's fixed pool and then on a pool that sizes itself. It
 * prints how each did and draws a chart. A wrong or missing answer ends it with an exception, and so with a non-zero
 * exit status.
 */
public final class ServerDemo {
    private static final int THREADS = 200;
    private static final int USERS = 400;
    private static final Experiment WARM_UP = new Experiment(USERS, Duration.ofMillis(750), 1);
    private static final Experiment MEASURED = new Experiment(USERS, Duration.ofMillis(500), 12);

    private static final Contender JDK =
            new Contender("JDK", "newFixedThreadPool(" + THREADS + ")", () -> Executors.newFixedThreadPool(THREADS));
    private static final Contender HEDDLE = new Contender(
            "Heddle",
            "selfSizing(" + THREADS + ")",
            () -> HeddleExecutor.builder("requests").selfSizing(THREADS).build());

    private ServerDemo() {}

    public static void main(String[] args) throws IOException {
        System.out.printf("%d users call an HTTP server on loopback. Its work changes as they go.%n", USERS);
        System.out.println("Warming up the JVM, on pools that are then thrown away...");
        WARM_UP.run(JDK, sample -> {});
        WARM_UP.run(HEDDLE, sample -> {});

        List<Run> runs = List.of(measure(JDK), measure(HEDDLE));

        System.out.printf("%n%s%n", new Summary(runs).toText());
        Path chart = Path.of("demo.svg").toAbsolutePath();
        Files.writeString(chart, new DemoChart(MEASURED, runs).toSvg());
        System.out.println("Chart: " + chart);
    }

    private static Run measure(Contender contender) throws IOException {
        System.out.printf("%n%s%n", contender.title());
        return MEASURED.run(contender, new Progress(System.out));
    }
}
