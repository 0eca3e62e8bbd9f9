package io.heddle.jmh;

import java.util.Locale;
import org.openjdk.jmh.util.ListStatistics;

/** The figure that a workload reports, and how to read it from JMH's results. */
enum Metric {
    /** JMH's own score: a rate or a time, as the benchmark's mode says. */
    SCORE("elapsed"),
    /** From {@link CpuCounters}. */
    TASKS_PER_CPU_SECOND("by CPU time"),
    /** From {@link CpuCounters}. */
    CPU_PER_TASK("CPU per task"),
    /** From {@link CachedPool.Counters} or {@link SelfSizing.Counters}. */
    THREADS("threads"),
    /** From {@link ServerUnderLoad.Counters} or {@link ServerLatency.Counters}. */
    REQUESTS("requests"),
    /** From {@link IdleCpu.Counters}. */
    IDLE_CPU("idle CPU"),
    /** From JMH's GC profiler, which counts what every thread allocates. */
    ALLOCATION("allocation"),
    /** From {@link Percentiles}. */
    MEDIAN("p50"),
    /** From {@link Percentiles}. */
    TAIL("p99"),
    /** From {@link ServerLatency.Counters}. */
    FAR_TAIL("p99.9"),
    /** From {@link TimerFootprint.Counters}. */
    RETAINED_HEAP("retained heap"),
    /** From {@link Overload.Counters}. */
    TAIL_WAIT("p99 wait of accepted tasks"),
    /** From {@link Overload.Counters} or {@link Deadlines.Work}. */
    COMPLETED_WORK("completed work"),
    /** From {@link SelfSizing.Counters} or {@link ChangingLoad.Counters}. */
    SHARE_OF_BEST("share of the best fixed size"),
    /** From {@link SelfSizing.Counters}. */
    SIZE_RANGE("range of the chosen size"),
    /** From {@link SelfSizing.Counters}. */
    BEST_THROUGHPUT("best fixed size"),
    /** From {@link SelfSizing.Counters}. */
    SMALLEST_AS_GOOD("smallest fixed size that does as well"),
    /** From {@link ChangingLoad.Counters}. */
    WORST_SHARE_OF_BEST("worst share of the best fixed size"),
    /** From {@link ChangingLoad.Counters}. */
    WORST_THREAD_RATIO("most threads"),
    /** From {@link Deadlines.Counters}. */
    REFUSED("refused"),
    /** From {@link Deadlines.Counters}. */
    LATE("accepted but not in time"),
    /** From {@link OperationCost.Counters}. */
    SMALL_COST("at"),
    /** From {@link OperationCost.Counters}. */
    LARGE_COST("at"),
    /** From {@link OperationCost.Counters}. */
    GROWTH("growth"),
    /** From {@link OperationCost.Counters}. */
    SMALL_IDLE_CPU("at"),
    /** From {@link OperationCost.Counters}. */
    LARGE_IDLE_CPU("at"),
    /** From {@link FirstTask.Counters}. */
    FIRST_TASK("first task"),
    /** From {@link FairShares.Counters}. */
    SHARE_OF_FAIR("share of its fair share"),

    /** From {@link VirtualLimit.Counters}. */
    TASK_HEAP("retained heap"),

    /** From {@link PoolFootprint.Counters}. */
    POOL_HEAP("retained heap");

    private final String label;

    Metric(String label) {
        this.label = label;
    }

    /** Tells apart the rows of a workload that has several metrics. */
    String label(Run run) {
        return switch (this) {
            case SMALL_COST, SMALL_IDLE_CPU -> labelWith(OperationCost.SMALL);
            case LARGE_COST, LARGE_IDLE_CPU ->
                labelWith(Integer.parseInt(run.params().get(OperationCost.LARGE_PARAMETER)));
            default -> label;
        };
    }

    private String labelWith(int size) {
        return String.format(Locale.ROOT, "%s %,d", label, size);
    }

    /** Takes one sample from each measured iteration of each fork. */
    Estimate estimate(Run run) {
        ListStatistics samples = new ListStatistics();
        for (int iteration = 0; iteration < run.primaryMetric().size(); iteration++) {
            samples.addValue(sample(run, iteration));
        }
        return Estimate.of(samples);
    }

    /** Returns the geometric mean of the ratios of two runs' iterations, so that drift which both met cancels out. */
    Estimate pairedRatio(Run dividend, Run divisor) {
        ListStatistics logarithms = new ListStatistics();
        for (int iteration = 0; iteration < dividend.primaryMetric().size(); iteration++) {
            logarithms.addValue(Math.log(sample(dividend, iteration) / sample(divisor, iteration)));
        }
        return Estimate.of(logarithms).exponential();
    }

    String unit(Run run) {
        return switch (this) {
            case SCORE -> run.primaryMetric().scoreUnit();
            case THREADS -> "threads";
            case REQUESTS -> "requests/s";
            case TASKS_PER_CPU_SECOND -> "tasks/CPU s";
            case IDLE_CPU, SMALL_IDLE_CPU, LARGE_IDLE_CPU -> "CPU us/s";
            case ALLOCATION -> "B/op";
            case MEDIAN, TAIL, FAR_TAIL, CPU_PER_TASK -> "us";
            case RETAINED_HEAP -> "B/timer";
            case TAIL_WAIT -> "times the bound";
            case COMPLETED_WORK -> "% of capacity";
            case SHARE_OF_BEST, WORST_SHARE_OF_BEST, REFUSED, LATE -> "%";
            case SIZE_RANGE, SMALLEST_AS_GOOD -> "threads";
            case BEST_THROUGHPUT -> "tasks/s";
            case WORST_THREAD_RATIO -> "times the smallest fixed size that does as well";
            case SMALL_COST, LARGE_COST -> "ns";
            case GROWTH -> "times";
            case FIRST_TASK -> "ms";
            case SHARE_OF_FAIR -> "% of its fair share";
            case TASK_HEAP -> "B/task";
            case POOL_HEAP -> "B/pool";
        };
    }

    /** Whether the figure is shown in place of a ratio: it is a size, is already relative, or may be zero. */
    boolean isAbsolute() {
        return this == IDLE_CPU
                || this == THREADS
                || this == ALLOCATION
                || this == RETAINED_HEAP
                || this == TAIL_WAIT
                || this == COMPLETED_WORK
                || this == REFUSED
                || this == LATE
                || this == GROWTH
                || this == SMALL_IDLE_CPU
                || this == LARGE_IDLE_CPU
                || this == SHARE_OF_FAIR
                || this == TASK_HEAP
                || this == POOL_HEAP;
    }

    /** Whether the figure is shown as well as the ratio. */
    boolean isShownBesideRatio() {
        return this == SMALL_COST || this == LARGE_COST || this == FIRST_TASK;
    }

    boolean isHigherBetter(Run run) {
        return this == SCORE ? run.isThroughput() : this == TASKS_PER_CPU_SECOND || this == REQUESTS;
    }

    private double sample(Run run, int iteration) {
        return switch (this) {
            case SCORE -> run.primaryMetric().get(iteration);
            case CPU_PER_TASK -> counter(run, iteration, "cpuNanos") / counter(run, iteration, "tasks") / 1e3;
            case THREADS -> counter(run, iteration, "threads");
            case REQUESTS -> counter(run, iteration, "requestsPerSecond") / counter(run, iteration, "rounds");
            case TASKS_PER_CPU_SECOND -> 1e9 * counter(run, iteration, "tasks") / counter(run, iteration, "cpuNanos");
            case IDLE_CPU -> 1e6 * counter(run, iteration, "cpuNanos") / counter(run, iteration, "idleNanos");
            case ALLOCATION -> counter(run, iteration, "gc.alloc.rate.norm");
            case MEDIAN -> counter(run, iteration, "medianNanos") / counter(run, iteration, "rounds") / 1e3;
            case TAIL -> counter(run, iteration, "tailNanos") / counter(run, iteration, "rounds") / 1e3;
            case FAR_TAIL -> counter(run, iteration, "farTailNanos") / counter(run, iteration, "rounds") / 1e3;
            case RETAINED_HEAP -> counter(run, iteration, "bytes") / counter(run, iteration, "timers");
            case TAIL_WAIT ->
                counter(run, iteration, "tailNanos") / counter(run, iteration, "rounds") / Overload.BOUND.toNanos();
            case COMPLETED_WORK -> 100 * counter(run, iteration, "completed") / counter(run, iteration, "possible");
            case SHARE_OF_BEST -> 100 * counter(run, iteration, "shareOfBest");
            case SIZE_RANGE -> counter(run, iteration, "sizeRange");
            case BEST_THROUGHPUT -> counter(run, iteration, "bestPerSecond");
            case SMALLEST_AS_GOOD -> counter(run, iteration, "smallestAsGood");
            case WORST_SHARE_OF_BEST -> 100 * counter(run, iteration, "worstShareOfBest");
            case WORST_THREAD_RATIO -> counter(run, iteration, "worstThreadRatio");
            case REFUSED -> 100 * counter(run, iteration, "refused") / counter(run, iteration, "offered");
            case LATE -> 100 * counter(run, iteration, "late") / counter(run, iteration, "offered");
            case SMALL_COST, SMALL_IDLE_CPU -> counter(run, iteration, "atSmall");
            case LARGE_COST, LARGE_IDLE_CPU -> counter(run, iteration, "atLarge");
            case GROWTH -> counter(run, iteration, "atLarge") / counter(run, iteration, "atSmall");
            case FIRST_TASK -> counter(run, iteration, "firstTaskNanos") / 1e6;
            case SHARE_OF_FAIR -> 100 * counter(run, iteration, "shareOfFair");
            case TASK_HEAP -> counter(run, iteration, "bytesPerTask");
            case POOL_HEAP -> counter(run, iteration, "bytesPerPool");
        };
    }

    private static double counter(Run run, int iteration, String label) {
        return run.secondaryMetrics().get(label).get(iteration);
    }
}
