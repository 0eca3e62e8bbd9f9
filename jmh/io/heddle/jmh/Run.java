package io.heddle.jmh;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Mode;

/** One benchmark's results for one set of parameters, as JMH writes them in JSON. */
record Run(
        String benchmark,
        String mode,
        Map<String, String> params,
        Series primaryMetric,
        Map<String, Series> secondaryMetrics) {
    private static final String OF_BASELINE = "OfBaseline";

    /** A score for each measured iteration of each fork. */
    record Series(String scoreUnit, List<List<Double>> rawData) {
        double get(int iteration) {
            int perFork = rawData.get(0).size();
            return rawData.get(iteration / perFork).get(iteration % perFork);
        }

        int size() {
            return rawData.size() * rawData.get(0).size();
        }
    }

    static List<Run> readAll(Path file) throws IOException {
        return List.of(new Gson().fromJson(Files.readString(file), Run[].class));
    }

    String peer() {
        return params.get(Peer.PARAMETER);
    }

    /** Whether each iteration also measured the JDK, in counters whose names end in {@value #OF_BASELINE}. */
    boolean hasBaseline() {
        return secondaryMetrics.keySet().stream().anyMatch(label -> label.endsWith(OF_BASELINE));
    }

    /** Returns the JDK's side of a run that {@linkplain #hasBaseline has one}. */
    Run baseline() {
        Map<String, Series> counters = new HashMap<>();
        secondaryMetrics.forEach(
                (label, series) -> counters.put(label, secondaryMetrics.getOrDefault(label + OF_BASELINE, series)));
        return new Run(benchmark, mode, params, primaryMetric, counters);
    }

    boolean isThroughput() {
        return mode.equals(Mode.Throughput.shortLabel());
    }
}
