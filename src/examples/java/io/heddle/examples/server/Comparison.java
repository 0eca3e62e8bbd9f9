package io.heddle.examples.server;

import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The two servers' timings, side by side. */
record Comparison(Timings heddle, Timings jdk) {
    String toTable() {
        return String.format("%-20s%10s%10s%n", "", "Heddle", "JDK")
                + row("Requests", "%,10.0f", Timings::requests)
                + row("Requests per second", "%,10.0f", Timings::requestsPerSecond)
                + row("Latency p50, ms", "%10.2f", timings -> timings.latencyMillis(50))
                + row("Latency p90, ms", "%10.2f", timings -> timings.latencyMillis(90))
                + row("Latency p99, ms", "%10.2f", timings -> timings.latencyMillis(99))
                + row("Latency p99.9, ms", "%10.2f", timings -> timings.latencyMillis(99.9));
    }

    private String row(String label, String format, ToDoubleFunction<Timings> figure) {
        return String.format(
                Locale.ROOT,
                "%-20s" + format + format + "%n",
                label,
                figure.applyAsDouble(heddle),
                figure.applyAsDouble(jdk));
    }
}
