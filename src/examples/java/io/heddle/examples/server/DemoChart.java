package io.heddle.examples.server;

import io.heddle.examples.chart.Chart;
import io.heddle.examples.chart.Panel;
import io.heddle.examples.chart.Panel.Point;
import io.heddle.examples.chart.Panel.Series;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** Says what the demo's chart shows: the size, the throughput and the tail of each run, over time. */
record DemoChart(Experiment experiment, List<Run> runs) {
    String toSvg() {
        return new Chart(
                        "One HTTP server under a changing load",
                        method(),
                        runs.stream().map(run -> run.contender().title()).toList(),
                        Arrays.stream(Phase.values())
                                .map(phase -> new Chart.Band(phase.title(), phase.detail()))
                                .toList(),
                        List.of(
                                panel(
                                        "Pool size",
                                        "threads",
                                        "",
                                        sample -> sample.size().threads()),
                                panel("Throughput", "requests a second", "/s", Sample::requestsPerSecond),
                                panel("p99 latency", "milliseconds", " ms", Sample::tailMillis)))
                .toSvg();
    }

    private String method() {
        return String.format(
                Locale.ROOT,
                "Users: %d, on loopback. Processors: %d. Java %d. The numbers in bold are for the second half of each phase.",
                experiment.userCount(),
                Runtime.getRuntime().availableProcessors(),
                Runtime.version().feature());
    }

    private Panel panel(String title, String unit, String suffix, ToDoubleFunction<Sample> figure) {
        return new Panel(
                title,
                unit,
                runs.stream().map(run -> series(run, suffix, figure)).toList());
    }

    private static Series series(Run run, String suffix, ToDoubleFunction<Sample> figure) {
        List<Point> points = run.samples().stream()
                .map(sample -> new Point(sample.endSeconds(), figure.applyAsDouble(sample)))
                .toList();
        List<String> captions = Arrays.stream(Phase.values())
                .map(phase -> String.format(
                        Locale.ROOT,
                        "%s %,.0f%s",
                        run.contender().name(),
                        figure.applyAsDouble(run.settled(phase)),
                        suffix))
                .toList();
        return new Series(points, captions);
    }
}
