package io.heddle.examples.server;

import java.util.List;
import java.util.Locale;

/** The results of each phase as a table, followed by the pools' own reasons for their sizes. */
record Summary(List<Run> runs) {
    String toText() {
        StringBuilder text = new StringBuilder(line("Every answer was correct. In the second half of each phase:%n"));
        text.append(line("%-20s%-8s%8s%12s%9s%9s", "Phase", "Pool", "Threads", "Requests/s", "p50, ms", "p99, ms"));
        for (Phase phase : Phase.values()) {
            runs.forEach(run -> text.append(row(run.contender(), run.settled(phase))));
        }
        text.append(System.lineSeparator());
        for (Phase phase : Phase.values()) {
            runs.forEach(run -> text.append(reason(run.contender(), run.settled(phase))));
        }
        return text.toString();
    }

    private static String row(Contender contender, Sample sample) {
        return line(
                "%-20s%-8s%8d%,12.0f%,9.0f%,9.0f",
                sample.phase().title(),
                contender.name(),
                sample.size().threads(),
                sample.requestsPerSecond(),
                sample.timings().latencyMillis(50),
                sample.tailMillis());
    }

    private static String reason(Contender contender, Sample sample) {
        PoolSize size = sample.size();
        return size.reason()
                .map(why ->
                        line("%s: %s chose %d. \"%s\"", sample.phase().title(), contender.name(), size.threads(), why))
                .orElse("");
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    private static String line(String format, Object... values) {
        return String.format(Locale.ROOT, format, values) + System.lineSeparator();
    }
}
