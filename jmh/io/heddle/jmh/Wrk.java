package io.heddle.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one run of the {@code wrk} load generator measured: the rate, and the p50, p99 and p99.9 of the latency. */
record Wrk(double requestsPerSecond, long medianNanos, long tailNanos, long farTailNanos) {
    /** The report of {@code wrk} itself stops at p99. */
    private static final String SCRIPT = """
            function done(summary, latency)
              for _, percent in ipairs({50, 99, 99.9}) do
                print(string.format("p%g in microseconds: %d", percent, latency:percentile(percent)))
              end
            end
            """;

    /** Loads a server on this machine, and fails unless every response was a success. */
    static Wrk run(int port, int connections, int seconds) throws IOException, InterruptedException {
        Path script = Files.writeString(Files.createTempFile("percentiles", ".lua"), SCRIPT);
        try {
            Process process = new ProcessBuilder(
                            "wrk",
                            "--script",
                            script.toString(),
                            "--timeout",
                            "10s",
                            "-t1",
                            "-c" + connections,
                            "-d" + seconds + "s",
                            "http://127.0.0.1:" + port + "/")
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.waitFor() != 0 || output.contains("Socket errors") || output.contains("Non-2xx")) {
                throw new IOException("wrk met errors:\n" + output);
            }
            return new Wrk(
                    numberAfter("Requests/sec:", output),
                    percentileNanos("p50", output),
                    percentileNanos("p99", output),
                    percentileNanos("p99.9", output));
        } finally {
            Files.delete(script);
        }
    }

    private static long percentileNanos(String percentile, String output) throws IOException {
        return (long) (1e3 * numberAfter(percentile + " in microseconds:", output));
    }

    private static double numberAfter(String label, String output) throws IOException {
        Matcher matcher = Pattern.compile(Pattern.quote(label) + " +([\\d.]+)").matcher(output);
        if (!matcher.find()) {
            throw new IOException("wrk printed no number after \"" + label + "\":\n" + output);
        }
        return Double.parseDouble(matcher.group(1));
    }
}
