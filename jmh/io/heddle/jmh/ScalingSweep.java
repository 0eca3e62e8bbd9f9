package io.heddle.jmh;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link Scaling} at sizes from 1 to the number of processors, within ten minutes, and draws the result. */
final class ScalingSweep {
    /** The argument that asks for it. */
    static final String ARGUMENT = "scaling";

    private static final List<String> METHODS = List.of("manyProducers", "oneProducer", "chains");
    private static final String[] PEERS = {"JDK", "HEDDLE", "HEDDLE_STEALING", "FORK_JOIN"};
    private static final int MOST_SIZES = 6;
    private static final long BUDGET_MILLIS = 520_000;
    private static final long LONGEST_RUN_MILLIS = 9_000;

    /** For starting a JVM and sizing its tasks. */
    private static final long FORK_MILLIS = 1_500;

    private static final int WARM_UP_ITERATIONS = 6;
    private static final int MEASURED_ITERATIONS = 4;

    private ScalingSweep() {}

    /** Returns 1, the number of processors, and sizes between them that grow by a constant factor. */
    static List<Integer> sizes(int processors) {
        return IntStream.range(0, MOST_SIZES)
                .mapToObj(step -> (int) Math.round(Math.pow(processors, step / (MOST_SIZES - 1.0))))
                .distinct()
                .toList();
    }

    static void run() throws IOException, ReflectiveOperationException, RunnerException {
        int processors = Runtime.getRuntime().availableProcessors();
        List<Integer> sizes = sizes(processors);
        int runs = sizes.size() * METHODS.size() * PEERS.length;
        long runMillis = Math.min(BUDGET_MILLIS / runs, LONGEST_RUN_MILLIS);
        System.out.println("Sizes " + sizes + ": " + runs + " runs, in about " + runs * runMillis / 1_000 + " s");
        var iteration = TimeValue.milliseconds((runMillis - FORK_MILLIS) / (WARM_UP_ITERATIONS + MEASURED_ITERATIONS));
        List<RunResult> results = new ArrayList<>();
        for (String method : METHODS) {
            for (int size : sizes) {
                System.out.println(method + ", size " + size);
                results.addAll(measure(method, size, iteration));
            }
        }
        Path json = Path.of("scaling.json");
        ResultFormatFactory.getInstance(ResultFormatType.JSON, json.toString()).writeOut(results);
        List<Run> measured = Run.readAll(json);
        String machine = processors + " processors, " + System.getProperty("os.arch") + ", Java "
                + Runtime.version().feature();
        Path chart = Files.writeString(Path.of("scaling.svg"), ScalingChart.toSvg(measured, machine));
        System.out.println("\n" + machine + "\n\n" + ResultsTable.toMarkdown(Row.of(measured)));
        System.out.println(
                "The results are in " + json.toAbsolutePath() + ", and the chart in " + chart.toAbsolutePath());
    }

    private static List<RunResult> measure(String method, int size, TimeValue iteration) throws RunnerException {
        var options = new OptionsBuilder()
                .include(Scaling.class.getName() + "." + method + "$")
                .param(Peer.PARAMETER, PEERS)
                .param("size", Integer.toString(size))
                .threads(method.equals("manyProducers") ? size : 1)
                .forks(1)
                .warmupIterations(WARM_UP_ITERATIONS)
                .warmupTime(iteration)
                .measurementIterations(MEASURED_ITERATIONS)
                .measurementTime(iteration)
                .verbosity(VerboseMode.SILENT)
                .shouldFailOnError(true);
        return List.copyOf(new Runner(options.build()).run());
    }
}
