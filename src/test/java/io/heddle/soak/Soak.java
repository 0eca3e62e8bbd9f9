package io.heddle.soak;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Runs pools through random lifetimes, and throws at the first task that is lost, doubled or stranded. */
public final class Soak {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final Duration REPORT_INTERVAL = Duration.ofSeconds(30);

    private Soak() {}

    public static void main(String[] arguments) {
        if (arguments.length == 0) {
            main(new String[] {"1", "1000000000", "100000"});
        } else if (arguments.length == 3 && Arrays.stream(arguments).allMatch(word -> word.matches("\\d{1,18}"))) {
            long[] numbers = Arrays.stream(arguments).mapToLong(Long::parseLong).toArray();
            Tally tally = run(numbers[0], numbers[1], numbers[2], System.out::println);
            System.out.println("Nothing was lost, doubled or stranded in " + tally);
        } else {
            throw new IllegalArgumentException(
                    "Expected three numbers (seed, tasks, lifetimes), but got " + List.of(arguments));
        }
    }

    /** Goes on until that many tasks have run and that many pools have terminated. */
    static Tally run(long seed, long tasks, long lifetimes, Consumer<Tally> progress) {
        // Builder pools warn of each failing thread factory.
        Logger log = Logger.getLogger("io.heddle");
        Level usualLevel = log.getLevel();
        log.setLevel(Level.OFF);
        ExecutorService callers = Executors.newFixedThreadPool(Plan.MOST_SUBMITTERS - 1, Soak::newDaemon);
        try {
            SplittableRandom seeds = new SplittableRandom(seed);
            Tally tally = new Tally();
            long lastReport = System.nanoTime();
            while (tally.of(Fate.RAN) < tasks || tally.lifetimes() < lifetimes) {
                boolean tasksLag =
                        tally.of(Fate.RAN) < (double) tasks * (tally.lifetimes() + 1) / Math.max(lifetimes, 1);
                Plan plan = tasksLag ? Plan.flood(seeds.nextLong()) : Plan.brief(seeds.nextLong());
                new Lifetime(plan, callers, new Ledger(tally, PATIENCE)).live();
                tally.countLifetime();
                if (System.nanoTime() - lastReport > REPORT_INTERVAL.toNanos()) {
                    lastReport = System.nanoTime();
                    progress.accept(tally);
                }
            }
            return tally;
        } finally {
            callers.shutdownNow();
            log.setLevel(usualLevel);
            Thread.currentThread().setUncaughtExceptionHandler(null);
        }
    }

    private static Thread newDaemon(Runnable caller) {
        Thread thread = new Thread(caller);
        thread.setDaemon(true);
        return thread;
    }
}
