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
    SCORE("elapsed"),
    /** From {@link CpuCounters}. */
    TASKS_PER_CPU_SECOND("by CPU time"),
    /** From {@link IdleCpu.Counters}. */
    IDLE_CPU("idle CPU"),
    /** From JMH's GC profiler, which counts what every thread allocates. */
    ALLOCATION("allocation"),
    /** From {@link TimerLateness.Counters}. */
    MEDIAN_LATENESS("p50"),
    /** From {@link TimerLateness.Counters}. */
    TAIL_LATENESS("p99"),
    /** From {@link TimerFootprint.Counters}. */
    RETAINED_HEAP("retained heap"),
    /** From {@link Overload.Counters}. */
    TAIL_WAIT("p99 wait of accepted tasks"),
    /** From {@link Overload.Counters}. */
    COMPLETED_WORK("completed work");

    private final String label;

    Metric(String label) {
        this.label = label;
    }

    /** Tells apart the rows of a workload that has several metrics. */
    String label() {
        return label;
    }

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
            case MEDIAN_LATENESS, TAIL_LATENESS -> "us";
            case RETAINED_HEAP -> "B/timer";
            case TAIL_WAIT -> "times the bound";
            case COMPLETED_WORK -> "% of capacity";
        };
    }

    /** Whether the figure is shown in place of a ratio: it is a size, is already relative, or may be zero. */
    boolean isAbsolute() {
        return this == IDLE_CPU
                || this == ALLOCATION
                || this == RETAINED_HEAP
                || this == TAIL_WAIT
                || this == COMPLETED_WORK;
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
            case MEDIAN_LATENESS -> counter(iteration, "medianNanos") / counter(iteration, "rounds") / 1e3;
            case TAIL_LATENESS -> counter(iteration, "tailNanos") / counter(iteration, "rounds") / 1e3;
            case RETAINED_HEAP -> counter(iteration, "bytes") / counter(iteration, "timers");
            case TAIL_WAIT -> counter(iteration, "tailNanos") / counter(iteration, "rounds") / Overload.BOUND.toNanos();
            case COMPLETED_WORK -> 100 * counter(iteration, "completed") / counter(iteration, "possible");
        };
    }

    private static double counter(IterationResult iteration, String label) {
        return iteration.getSecondaryResults().get(label).getScore();
    }
}
