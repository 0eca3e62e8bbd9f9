package io.heddle.jmh;

import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/** The figure that a workload reports, and how to read it from JMH's results. */
enum Metric {
    /** JMH's own score: a rate or a time, as the benchmark's mode says. */
    SCORE,
    /** From {@link PacedTasks.Counters}. */
    TASKS_PER_CPU_SECOND,
    /** From {@link IdleCpu.Counters}. */
    IDLE_CPU,
    /** From JMH's GC profiler, which counts what every thread allocates. */
    ALLOCATION;

    /** Holds one sample for each measured iteration of each fork. */
    Statistics statistics(RunResult run) {
        ListStatistics samples = new ListStatistics();
        for (BenchmarkResult fork : run.getBenchmarkResults()) {
            fork.getIterationResults().forEach(iteration -> samples.addValue(sample(iteration)));
        }
        return samples;
    }

    String unit(RunResult run) {
        return switch (this) {
            case SCORE -> run.getPrimaryResult().getScoreUnit();
            case TASKS_PER_CPU_SECOND -> "tasks/CPU s";
            case IDLE_CPU -> "CPU us/s";
            case ALLOCATION -> "B/op";
        };
    }

    /** Whether the figure may be zero, which makes a ratio meaningless. */
    boolean isAbsolute() {
        return this == IDLE_CPU || this == ALLOCATION;
    }

    boolean isHigherBetter(RunResult run) {
        return this == SCORE ? run.getParams().getMode() == Mode.Throughput : this == TASKS_PER_CPU_SECOND;
    }

    private double sample(IterationResult iteration) {
        return switch (this) {
            case SCORE -> iteration.getPrimaryResult().getScore();
            case TASKS_PER_CPU_SECOND -> 1e9 * counter(iteration, "tasks") / counter(iteration, "cpuNanos");
            case IDLE_CPU -> 1e6 * counter(iteration, "cpuNanos") / counter(iteration, "idleNanos");
            case ALLOCATION -> counter(iteration, "gc.alloc.rate.norm");
        };
    }

    private static double counter(IterationResult iteration, String label) {
        return iteration.getSecondaryResults().get(label).getScore();
    }
}
