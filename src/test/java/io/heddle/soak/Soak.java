package io.heddle.soak;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.heddle.soak.Campaign.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.logging.Filter;
import java.util.logging.Logger;

/**
 * Puts random pools through random lives, and checks that every task meets exactly one fate.
 *
 * <pre>mvn -q -Psoak -Dargs="seed tasks lifetimes" -Djvm.args=-Xmx64m</pre>
 *
 * <p>The calling thread only watches, so that even a call which never returns is reported. The soak ends with
 * rounds of {@link FullHeap}.
 */
public final class Soak {
    static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final Duration LONGEST_LIFETIME = PATIENCE.multipliedBy(3);
    private static final int SECONDS_BETWEEN_REPORTS = 10;
    private static final int LIFETIMES_PER_FULL_HEAP = 1_000;

    private final Goal goal;
    private final Consumer<String> output;
    private final Faults faults = new Faults();
    private final Campaign campaign;
    private final long startNanos = System.nanoTime();

    Soak(Goal goal, Consumer<String> output) {
        this.goal = goal;
        this.output = output;
        campaign = new Campaign(goal, new Patience(PATIENCE, faults));
    }

    /** Exits with 1 after a fault, and with 2 after bad arguments. */
    public static void main(String[] arguments) throws InterruptedException, IOException {
        Goal goal;
        try {
            goal = Goal.parse(arguments);
        } catch (IllegalArgumentException badInput) {
            System.err.println(badInput.getMessage() + "\n" + Goal.USAGE);
            System.exit(2);
            return;
        }
        new Soak(goal, System.out::println).run();
        Path directory = Files.createTempDirectory(Path.of("").toAbsolutePath(), "full-heap");
        System.out.print(FullHeap.runInChild(directory, goal.seed(), goal.lifetimes() / LIFETIMES_PER_FULL_HEAP + 1));
    }

    Tally run() throws InterruptedException {
        Logger log = Logger.getLogger("io.heddle");
        Filter usual = log.getFilter();
        log.setFilter(entry -> InjectedFailure.behind(entry.getThrown()) == null);
        try {
            var outcome = new FutureTask<>(campaign);
            faults.watch(new Thread(outcome, "soak-campaign")).start();
            Tally tally = watch(outcome);
            output.accept(line(campaign.progress().lifetimes(), tally.submitted()) + ", no fault\n" + tally.table());
            return tally;
        } finally {
            log.setFilter(usual);
        }
    }

    private Tally watch(Future<Tally> outcome) throws InterruptedException {
        while (true) {
            try {
                return outcome.get(SECONDS_BETWEEN_REPORTS, SECONDS);
            } catch (ExecutionException failed) {
                throw FaultReport.of(failed.getCause(), goal, campaign.progress());
            } catch (TimeoutException stillRunning) {
                Progress progress = campaign.progress();
                if (System.nanoTime() - progress.startNanos() > LONGEST_LIFETIME.toNanos()) {
                    throw FaultReport.of(new AssertionError("A call to the pool never returned"), goal, progress);
                }
                output.accept(line(progress.lifetimes(), progress.tasks()));
            }
        }
    }

    private String line(long lifetimes, long tasks) {
        long seconds = NANOSECONDS.toSeconds(System.nanoTime() - startNanos);
        return String.format(
                Locale.ROOT, "Seed %d, %d s: %,d lifetimes, %,d tasks", goal.seed(), seconds, lifetimes, tasks);
    }
}
