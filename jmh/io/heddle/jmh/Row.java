package io.heddle.jmh;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One metric of one workload, for each peer that ran it.
 *
 * @param headline its label in the chart, or empty
 */
record Row(String title, String headline, Metric metric, Map<String, Run> runsByPeer) {
    static List<Row> of(List<Run> runs) throws ReflectiveOperationException {
        Map<String, Row> rows = new LinkedHashMap<>();
        for (Run run : runs) {
            Workload workload = BenchmarkMethod.named(run.benchmark()).workload();
            for (Metric metric : workload.metrics()) {
                String title = workload.title()
                        + parameters(run)
                        + (workload.metrics().length > 1 ? ": " + metric.label(run) : "");
                boolean charted =
                        metric == workload.metrics()[0] && !workload.headline().isEmpty();
                String headline = charted ? workload.headline() + parameters(run) : "";
                Row row = rows.computeIfAbsent(
                        title + run.mode(), key -> new Row(title, headline, metric, new LinkedHashMap<>()));
                row.runsByPeer().put(run.peer(), run);
                if (run.hasBaseline()) {
                    row.runsByPeer().put(Peer.BASELINE, run.baseline());
                }
            }
        }
        return List.copyOf(rows.values());
    }

    private static String parameters(Run run) {
        return run.params().entrySet().stream()
                .filter(parameter -> !parameter.getKey().equals(Peer.PARAMETER))
                .filter(parameter -> !parameter.getKey().equals(OperationCost.LARGE_PARAMETER))
                .map(parameter -> ", " + parameter.getKey() + " = " + parameter.getValue())
                .collect(Collectors.joining());
    }

    boolean has(String peer) {
        return runsByPeer.containsKey(peer);
    }

    Estimate figure(String peer) {
        return metric.estimate(runsByPeer.get(peer));
    }

    String unit(String peer) {
        return metric.unit(runsByPeer.get(peer));
    }

    /** Returns how many times better than the baseline a peer did. */
    Estimate ratio(String peer) {
        Run run = runsByPeer.get(peer);
        if (run.hasBaseline()) {
            return metric.isHigherBetter(run)
                    ? metric.pairedRatio(run, run.baseline())
                    : metric.pairedRatio(run.baseline(), run);
        }
        return metric.isHigherBetter(run)
                ? figure(peer).dividedBy(figure(Peer.BASELINE))
                : figure(Peer.BASELINE).dividedBy(figure(peer));
    }
}
