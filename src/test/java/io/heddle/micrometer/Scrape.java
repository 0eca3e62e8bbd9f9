package io.heddle.micrometer;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The text that Prometheus would get from a registry. */
record Scrape(String text) {
    static Scrape of(PrometheusMeterRegistry registry) {
        return new Scrape(registry.scrape());
    }

    /** The values by series, such as {@code executor_queued_tasks{name="orders"}}. It throws if one comes twice. */
    Map<String, Double> samples() {
        return text.lines()
                .filter(line -> !line.startsWith("#"))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')),
                        line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1))));
    }

    List<String> types() {
        return text.lines().filter(line -> line.startsWith("# TYPE ")).toList();
    }

    double value(String metric, String pool) {
        return valueOf(metric + "{name=\"" + pool + "\"}");
    }

    double percentile(String metric, String pool, String phi) {
        return valueOf(metric + "{name=\"" + pool + "\",phi=\"" + phi + "\"}");
    }

    private double valueOf(String series) {
        Map<String, Double> samples = samples();
        assertThat(samples).containsKey(series);
        return samples.get(series);
    }
}
