package io.heddle.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import org.openjdk.jmh.Main;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.UnCloseablePrintStream;

/**
 * Runs the benchmarks with JMH's ordinary arguments, writes JMH's JSON and makes the {@link Report} from it.
 *
 * <p>Each method gets a JMH run of its own, because peers and profilers differ between methods and JMH sets both for a
 * whole run.
 */
public final class Benchmarks {
    private final Options arguments;
    private final OutputFormat log;

    private Benchmarks(Options arguments, PrintStream log) throws IOException {
        this.arguments = arguments;
        this.log = OutputFormatFactory.createFormatInstance(
                new UnCloseablePrintStream(log, UTF_8), arguments.verbosity().orElse(VerboseMode.NORMAL));
    }

    public static void main(String[] args) throws Exception {
        if (List.of(args).equals(List.of(ScalingSweep.ARGUMENT))) {
            ScalingSweep.run();
            return;
        }
        CommandLineOptions arguments = new CommandLineOptions(args);
        if (asksOnlyForInformation(arguments)) {
            Main.main(args);
        } else if (arguments.getOutput().hasValue()) {
            try (PrintStream log = new PrintStream(arguments.getOutput().get(), UTF_8)) {
                new Benchmarks(arguments, log).run();
            }
        } else {
            new Benchmarks(arguments, System.out).run();
        }
    }

    private static boolean asksOnlyForInformation(CommandLineOptions arguments) {
        return arguments.shouldHelp()
                || arguments.shouldList()
                || arguments.shouldListWithParams()
                || arguments.shouldListProfilers()
                || arguments.shouldListResultFormats();
    }

    private void run() throws IOException, ReflectiveOperationException, RunnerException {
        List<BenchmarkMethod> methods = selectedMethods();
        requireKnownPeers(methods);
        List<RunResult> results = new ArrayList<>();
        for (BenchmarkMethod method : methods) {
            results.addAll(measure(method));
        }
        if (results.isEmpty()) {
            throw new RunnerException("Nothing ran: no benchmark matches, or this JDK has none of the chosen peers");
        }
        String file = arguments.getResult().orElse("jmh-result.json");
        ResultFormatFactory.getInstance(ResultFormatType.JSON, file).writeOut(results);
        System.out.println("\nJMH's results are in " + Path.of(file).toAbsolutePath());
        Report.main(new String[] {file});
    }

    private List<BenchmarkMethod> selectedMethods() throws ReflectiveOperationException {
        List<String> names =
                BenchmarkList.defaultList().find(log, arguments.getIncludes(), arguments.getExcludes()).stream()
                        .map(BenchmarkListEntry::getUsername)
                        .filter(name -> !name.startsWith(Scaling.class.getName() + "."))
                        .distinct()
                        .sorted()
                        .toList();
        List<BenchmarkMethod> methods = new ArrayList<>();
        for (String name : names) {
            methods.add(BenchmarkMethod.named(name));
        }
        return methods;
    }

    /** A peer that only some of the methods have is left out of the others, but one that none has is a mistake. */
    private void requireKnownPeers(List<BenchmarkMethod> methods) throws RunnerException {
        List<String> known = methods.stream()
                .flatMap(method -> method.peers().stream())
                .map(Peer::name)
                .distinct()
                .toList();
        for (String chosen : arguments.getParameter(Peer.PARAMETER).orElse(List.of())) {
            if (!known.contains(chosen)) {
                throw new RunnerException("No selected benchmark has the peer " + chosen + "; they have " + known);
            }
        }
    }

    private Collection<RunResult> measure(BenchmarkMethod method) throws RunnerException {
        List<String> available = method.peers().stream()
                .filter(Peer::isAvailable)
                .map(Peer::name)
                .toList();
        Collection<String> chosen = arguments.getParameter(Peer.PARAMETER).orElse(available);
        String[] peers = available.stream().filter(chosen::contains).toArray(String[]::new);
        if (peers.length == 0) {
            return List.of();
        }
        String everyOtherMethod = "^(?!" + Pattern.quote(method.name()) + "$)";
        ChainedOptionsBuilder options = new OptionsBuilder()
                .parent(arguments)
                .exclude(everyOtherMethod)
                .param(Peer.PARAMETER, peers)
                .shouldFailOnError(true);
        if (List.of(method.workload().metrics()).contains(Metric.ALLOCATION) && !asksForGcProfiler()) {
            options.addProfiler("gc");
        }
        return new Runner(options.build(), log).run();
    }

    private boolean asksForGcProfiler() {
        return arguments.getProfilers().stream()
                .anyMatch(profiler -> profiler.getKlass().equals("gc"));
    }
}
