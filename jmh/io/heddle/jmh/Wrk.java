package io.heddle.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one run of the {@code wrk} load generator measured. */
record Wrk(double requestsPerSecond, long medianNanos, long tailNanos) {
    private static final Map<String, Double> NANOS_PER_UNIT = Map.of("us", 1e3, "ms", 1e6, "s", 1e9);

    /** Loads a server on this machine, and fails unless every response was a success. */
    static Wrk run(int port, int connections, int seconds) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        "wrk",
                        "--latency",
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
        double rate =
                Double.parseDouble(find("Requests/sec: +([\\d.]+)", output).group(1));
        return new Wrk(rate, percentileNanos(50, output), percentileNanos(99, output));
    }

    private static long percentileNanos(int percent, String output) throws IOException {
        Matcher line = find("(?m)^ +" + percent + "% +([\\d.]+)(us|ms|s)", output);
        return (long) (Double.parseDouble(line.group(1)) * NANOS_PER_UNIT.get(line.group(2)));
    }

    private static Matcher find(String pattern, String output) throws IOException {
        Matcher matcher = Pattern.compile(pattern).matcher(output);
        if (!matcher.find()) {
            throw new IOException("wrk printed nothing like " + pattern + ":\n" + output);
        }
        return matcher;
    }
}
