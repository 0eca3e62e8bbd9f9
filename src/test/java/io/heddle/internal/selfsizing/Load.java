package io.heddle.internal.selfsizing;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A load in the simulation: how many tasks a second each number of threads gets through.
 *
 * @param cpuShare how much of a processor a task uses while it runs alone
 * @param takesTurns whether surplus tasks wait their turn, as for a connection, and do not slow all the others
 */
record Load(
        String name, double taskSeconds, double cpuShare, boolean takesTurns, IntToDoubleFunction effectiveThreads) {
    static Load cpu(int cores) {
        return new Load("CPU", 0.001, 1, false, threads -> Math.min(threads, cores));
    }

    static Load waiting() {
        return new Load("waiting", 0.005, 0, false, threads -> threads);
    }

    /** A fifth of each task computes. Tasks compete for the processors at random, so the curve bends gradually. */
    static Load mixed(int cores) {
        double knee = 5.0 * cores;
        double sharpness = 2 * Math.sqrt(knee);
        return new Load("mixed", 0.005, 0.2, false, threads -> {
            double ratio = Math.min(threads, knee) / Math.max(threads, knee);
            return Math.min(threads, knee) / Math.pow(1 + Math.pow(ratio, sharpness), 1 / sharpness);
        });
    }

    static Load database() {
        return new Load("database", 0.005, 0, true, threads -> Math.min(threads, 10));
    }

    static Load degrading() {
        return new Load(
                "degrading", 0.004, 0, false, threads -> threads <= 24 ? threads : 24 * Math.sqrt(24.0 / threads));
    }

    static Load oneLock() {
        return new Load("one lock", 0.001, 0, true, threads -> Math.min(threads, 1));
    }

    static List<Load> all(int cores) {
        return List.of(cpu(cores), waiting(), mixed(cores), database(), degrading(), oneLock());
    }

    Load withTasksOf(double seconds) {
        return new Load(name, seconds, cpuShare, takesTurns, effectiveThreads);
    }

    double throughput(int threads) {
        return effectiveThreads.applyAsDouble(threads) / taskSeconds;
    }

    double bestThroughput(int max) {
        return IntStream.rangeClosed(1, max).mapToDouble(this::throughput).max().orElseThrow();
    }

    /** Returns the fewest threads that get at least this throughput. */
    int fewestThreadsFor(double throughput) {
        return IntStream.iterate(1, threads -> threads + 1)
                .filter(threads -> throughput(threads) >= throughput * 0.9999)
                .findFirst()
                .orElseThrow();
    }

    @Override
    public String toString() {
        return name;
    }
}
