package io.heddle.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.annotation.Bean;

/**
 * Has a real Prometheus scrape an application, and evaluate the alerts and the dashboard's queries that Heddle ships. Only the
 * times for which an alert must hold are shortened. It needs {@code PROMETHEUS} to name the program.
 */
@EnabledIfEnvironmentVariable(named = "PROMETHEUS", matches = ".+")
@Timeout(180)
class PrometheusTest extends BootFixture {
    private static final Path ALERTS = Path.of("monitoring", "alerts.yml");
    private static final Path DASHBOARD = Path.of("monitoring", "dashboard.json");

    @TempDir
    Path directory;

    private final ScheduledExecutorService clients = Executors.newScheduledThreadPool(2);
    private final Gate gate = new Gate();
    private Process prometheus;
    private int port;

    static class CachedPool {
        @Bean
        HeddleExecutor cached() {
            return (HeddleExecutor) HeddleExecutors.newCachedThreadPool();
        }
    }

    @AfterEach
    void stop() throws InterruptedException {
        clients.shutdownNow();
        gate.open();
        if (prometheus != null) {
            prometheus.destroyForcibly().waitFor();
        }
    }

    private void startPrometheus() throws IOException {
        Files.writeString(
                directory.resolve("alerts.yml"), Files.readString(ALERTS).replaceAll("for: \\w+", "for: 2s"));
        Path configuration = Files.writeString(directory.resolve("prometheus.yml"), """
                global: { scrape_interval: 1s, evaluation_interval: 1s }
                rule_files: [ alerts.yml ]
                scrape_configs:
                  - job_name: application
                    metrics_path: /actuator/prometheus
                    static_configs: [ { targets: [ "127.0.0.1:%s" ] } ]
                """.formatted(
                        context.getEnvironment().getProperty("local.server.port")));
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        prometheus = new ProcessBuilder(
                        System.getenv("PROMETHEUS"),
                        "--config.file=" + configuration,
                        "--storage.tsdb.path=" + directory.resolve("data"),
                        "--web.listen-address=127.0.0.1:" + port)
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("log").toFile())
                .start();
    }

    /** Returns the series that a query gives, as text. There are none until Prometheus is ready. */
    private List<String> query(String expression) {
        String answer = fetch(port, "/api/v1/query?query=" + URLEncoder.encode(expression, UTF_8))
                .exceptionally(notUp -> "")
                .join();
        return matches("\\{\"metric\":(.*?)]}", answer);
    }

    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private void awaitData(String expression) throws Exception {
        for (int attempt = 0; query(expression).isEmpty(); attempt++) {
            assertThat(attempt)
                    .as(
                            "%s has data, while these fire: %s%n%s",
                            expression, query("ALERTS"), Files.readString(directory.resolve("log")))
                    .isLessThan(160);
            Thread.sleep(250);
        }
    }

    private void feed(String pool, Runnable task) {
        HeddleExecutor fed = pool(pool);
        clients.scheduleAtFixedRate(
                () -> {
                    try {
                        fed.submit(task);
                    } catch (RejectedExecutionException full) {
                        // The next one comes all the same.
                    }
                },
                0,
                20,
                MILLISECONDS);
    }

    private static Runnable blocking(long millis) {
        return () -> LockSupport.parkNanos(MILLISECONDS.toNanos(millis));
    }

    @Test
    void everyQueryHasDataAndEachAlertFiresOnlyInItsIncident() throws Exception {
        serve("""
                heddle.enabled=true management.endpoints.web.exposure.include=prometheus heddle.pools.healthy.self-sizing=20
                heddle.pools.hung.threads=1 heddle.pools.hung.stuck-after=2s heddle.pools.full.threads=1 heddle.pools.full.queue-capacity=1
                heddle.pools.failing.threads=1 heddle.pools.small.threads=1 spring.lifecycle.timeout-per-shutdown-phase=1s""".replace('\n', ' '), CachedPool.class);
        feed("healthy", blocking(5));
        startPrometheus();

        awaitData("count_over_time(up[1m]) >= 8 and min_over_time(up[1m]) == 1");
        assertThat(query("count_over_time(ALERTS[5m])")).isEmpty();
        String dashboard = Files.readString(DASHBOARD).replace("\\\"", "'");
        assertThat(matches("\"expr\": \"(.*)\"", dashboard))
                .hasSizeGreaterThan(10)
                .allSatisfy(expression -> assertThat(query(expression
                                .replace("$instance", ".*")
                                .replace("$pool", "healthy")
                                .replace("$__rate_interval", "1m")))
                        .as(expression)
                        .isNotEmpty()
                        .noneMatch(series -> series.contains("NaN")));
        assertThat(matches("label_values\\((\\w+)", dashboard))
                .isNotEmpty()
                .allSatisfy(metric -> assertThat(query(metric)).isNotEmpty());

        feed("hung", gate);
        feed("full", blocking(100));
        feed("failing", () -> {
            throw new IllegalStateException("expected");
        });
        feed("small", blocking(40));
        IntStream.range(0, 300).forEach(task -> pool("cached").execute(gate));
        clients.scheduleAtFixedRate(() -> pool("cached").execute(gate), 0, 100, MILLISECONDS);
        var scheduler = context.getBean(HeddleTaskScheduler.class).getScheduledThreadPoolExecutor();
        IntStream.range(0, 2).forEach(task -> scheduler.execute(gate));

        Map<String, String> incidents = Map.of(
                "HeddlePoolHung",
                "hung",
                "HeddleTasksWaitLong",
                "hung",
                "HeddlePoolRejecting",
                "full",
                "HeddleTasksFailing",
                "failing",
                "HeddlePoolOverloaded",
                "small",
                "HeddleThreadsLeaking",
                "cached",
                "HeddleTimersLate",
                "taskScheduler");
        assertThat(incidents).containsOnlyKeys(matches("alert: (\\w+)", Files.readString(ALERTS)));
        for (Map.Entry<String, String> incident : incidents.entrySet()) {
            awaitData("ALERTS{alertstate='firing', alertname='%s', name='%s'}"
                    .formatted(incident.getKey(), incident.getValue()));
        }
        assertThat(query("count_over_time(ALERTS{name='healthy'}[5m])")).isEmpty();
    }
}
