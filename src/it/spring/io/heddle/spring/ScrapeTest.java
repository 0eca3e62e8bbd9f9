package io.heddle.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** Starts one application with Heddle and without, and compares what Prometheus gets. */
class ScrapeTest extends BootFixture {
    private static final String SETTINGS = "management.endpoints.web.exposure.include=prometheus"
            + " management.metrics.distribution.percentiles-histogram.executor=true"
            + " spring.task.execution.mode=force";

    @ParameterizedTest
    @ValueSource(classes = {Early.class, Late.class})
    void theApplicationsAndTheActuatorsSeriesAreAsWithoutHeddle(Class<?> when) throws Exception {
        List<String> without = seriesOf(scrape("unrelated=true", when));
        context.close();
        String with = scrape("heddle.enabled=true heddle.tomcat.enabled=true", when);

        assertThat(without)
                .anyMatch(series -> series.startsWith("executor_seconds_bucket{name=\"jdk\",zone=\"north\""))
                .anyMatch(series -> series.startsWith("executor_rejected_total"));
        assertThat(seriesOf(with)).containsExactlyInAnyOrderElementsOf(without);
        assertThat(with)
                .contains("executor_seconds_count{name=\"applicationTaskExecutor\",zone=\"north\"} 0")
                .contains("heddle_executor_seconds_count{name=\"applicationTaskExecutor\"}")
                .contains("heddle_executor_pool_max_threads{name=\"http-nio-");
    }

    @ParameterizedTest
    @ValueSource(classes = {EarlyUntagged.class, LateUntagged.class})
    void theApplicationCanTimeBootsExecutorUnderItsOwnName(Class<?> when) throws Exception {
        serve(SETTINGS + " heddle.enabled=true", when);
        context.getBean("timed", Timed.class).pool().submit(() -> {}).get();

        assertThat(fetch("/actuator/prometheus").get())
                .contains("executor_idle_seconds_bucket{name=\"applicationTaskExecutor\",le=\"+Inf\"} 1\n");
    }

    private String scrape(String properties, Class<?> when) throws Exception {
        serve(SETTINGS + " " + properties, when);
        context.getBean("monitored");
        return fetch("/actuator/prometheus").get();
    }

    /** Gives the type and help lines whole, and the samples without their values. */
    private static List<String> seriesOf(String scrape) {
        return scrape.lines()
                .filter(line -> line.matches("(# \\w+ )?executor_.*"))
                .map(line -> line.startsWith("#") ? line : line.substring(0, line.lastIndexOf(' ')))
                .toList();
    }

    record Timed(ExecutorService pool) {}

    static class Early {
        @Bean
        ExecutorService monitored(MeterRegistry registry, ThreadPoolTaskExecutor boots) {
            var tags = Tags.of("zone", "north");
            var executor = boots.getThreadPoolExecutor();
            ExecutorServiceMetrics.monitor(registry, executor, "applicationTaskExecutor", tags);
            registry.counter("executor.rejected", "name", "applicationTaskExecutor");
            return ExecutorServiceMetrics.monitor(registry, Executors.newFixedThreadPool(1), "jdk", tags);
        }
    }

    static class Late {
        @Bean
        @Lazy
        ExecutorService monitored(MeterRegistry registry, ThreadPoolTaskExecutor boots) {
            return new Early().monitored(registry, boots);
        }
    }

    static class EarlyUntagged {
        @Bean
        Timed timed(MeterRegistry registry, ThreadPoolTaskExecutor boots) {
            return new Timed(
                    ExecutorServiceMetrics.monitor(registry, boots.getThreadPoolExecutor(), "applicationTaskExecutor"));
        }
    }

    static class LateUntagged {
        @Bean
        @Lazy
        Timed timed(MeterRegistry registry, ThreadPoolTaskExecutor boots) {
            return new EarlyUntagged().timed(registry, boots);
        }
    }
}
