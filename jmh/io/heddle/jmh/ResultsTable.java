package io.heddle.jmh;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;

/** A Markdown table with a row for each metric of each workload, and a column for each peer. */
final class ResultsTable {
    private static final double CONFIDENCE = 0.999;
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private final Map<String, Row> rowsByTitle = new LinkedHashMap<>();
    private final Set<String> peers = new LinkedHashSet<>(List.of(Peer.BASELINE));

    void add(Workload workload, RunResult run) {
        String peer = run.getParams().getParam(Peer.PARAMETER);
        peers.add(peer);
        for (Metric metric : workload.metrics()) {
            rowsByTitle
                    .computeIfAbsent(
                            title(workload, metric, run.getParams()), title -> new Row(metric, new HashMap<>()))
                    .runsByPeer()
                    .put(peer, run);
        }
    }

    String toMarkdown() {
        StringBuilder table = new StringBuilder();
        table.append(line("Workload", peers.stream()));
        table.append(line("---", peers.stream().map(peer -> "---:")));
        rowsByTitle.forEach(
                (title, row) -> table.append(line(title, peers.stream().map(row::cell))));
        return table
                + "\nRatios are to the JDK in this run, and higher is better. Errors are 99.9% confidence intervals.";
    }

    /** Parameters other than the peer, and further modes asked for on the command line, get rows of their own. */
    private static String title(Workload workload, Metric metric, BenchmarkParams parameters) {
        StringJoiner title = new StringJoiner(", ").add(workload.title());
        if (workload.metrics().length > 1) {
            title.add(metric.label());
        }
        for (String key : parameters.getParamsKeys()) {
            if (!key.equals(Peer.PARAMETER)) {
                title.add(key + " = " + parameters.getParam(key));
            }
        }
        return parameters.getMode() == Mode.Throughput
                ? title.toString()
                : title + " (" + parameters.getMode().shortLabel() + ")";
    }

    private static String line(String first, Stream<String> rest) {
        return rest.collect(Collectors.joining(" | ", "| " + first + " | ", " |\n"));
    }

    /** Gives "?" for the error of a run that was too short to have one. */
    private static String round(double value) {
        return Double.isFinite(value) ? new BigDecimal(value, THREE_DIGITS).toPlainString() : "?";
    }

    private record Row(Metric metric, Map<String, RunResult> runsByPeer) {
        String cell(String peer) {
            RunResult run = runsByPeer.get(peer);
            if (run == null) {
                return "";
            }
            RunResult baseline = runsByPeer.get(Peer.BASELINE);
            if (baseline == null || peer.equals(Peer.BASELINE)) {
                return score(run) + " +/- " + round(metric.statistics(run).getMeanErrorAt(CONFIDENCE)) + " "
                        + metric.unit(run);
            }
            return metric.isAbsolute() ? score(run) + " " + metric.unit(run) : ratio(run, baseline);
        }

        private String score(RunResult run) {
            return round(metric.statistics(run).getMean());
        }

        private String ratio(RunResult run, RunResult baseline) {
            double quotient = metric.statistics(run).getMean()
                    / metric.statistics(baseline).getMean();
            return String.format(Locale.ROOT, "%.2fx", metric.isHigherBetter(run) ? quotient : 1 / quotient);
        }
    }
}
