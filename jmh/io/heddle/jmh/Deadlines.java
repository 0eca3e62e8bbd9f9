package io.heddle.jmh;

import io.heddle.HeddleExecutor;
import io.heddle.jmh.Arrivals.Arrival;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * What a new pool does for {@link Arrivals} whose callers give up 100 milliseconds after they were due.
 *
 * <p>Work is counted by the tasks' lengths, so a pool gains nothing by finishing only the short ones. Capacity is what
 * the 8 connections could serve if they were never idle. The first 3 seconds of a round are not measured, since a
 * self-sizing pool has that long to find its size.
 */
public class Deadlines extends LongRound {
    private static final Duration DEADLINE = Duration.ofMillis(100);
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration ROUND = Duration.ofSeconds(7);
    private static final Duration ADAPTING = Duration.ofSeconds(3);
    private static final Duration OVERLOAD = Duration.ofSeconds(2);
    private static final int QUEUE_CAPACITY = 10_000;
    private static final double LIGHT_LOAD = 0.7;

    /** The JDK's pool with a queue of 10,000, and Heddle's with nothing set but the deadline and the size. */
    public enum Shedding implements Peer {
        JDK,
        HEDDLE_BUILDER,
        HEDDLE_SELF_SIZING;

        ExecutorService start() {
            int threads = Arrivals.CONNECTIONS;
            return switch (this) {
                case JDK ->
                    new ThreadPoolExecutor(
                            threads, threads, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(QUEUE_CAPACITY));
                case HEDDLE_BUILDER ->
                    HeddleExecutor.builder("benchmark")
                            .threads(threads)
                            .deadline(DEADLINE)
                            .build();
                case HEDDLE_SELF_SIZING ->
                    HeddleExecutor.builder("benchmark")
                            .selfSizing(ClosedLoop.MOST_THREADS)
                            .deadline(DEADLINE)
                            .build();
            };
        }
    }

    /** How many times the capacity arrives, and in what tasks. */
    public enum Excess {
        TWICE(2, TaskLengths.EVEN),
        FIVE_TIMES(5, TaskLengths.EVEN),
        TEN_TIMES(10, TaskLengths.EVEN),
        TWICE_IN_BURSTS(2, TaskLengths.EVEN),
        TWICE_MIXED(2, TaskLengths.MIXED),
        TEN_TIMES_MIXED(10, TaskLengths.MIXED);

        private final int timesCapacity;
        private final TaskLengths lengths;

        Excess(int timesCapacity, TaskLengths lengths) {
            this.timesCapacity = timesCapacity;
            this.lengths = lengths;
        }
    }

    /** The parameter of the rounds under overload. */
    @State(Scope.Benchmark)
    public static class Demand {
        @Param
        public Excess load;
    }

    /** The parameter of the other rounds. */
    @State(Scope.Benchmark)
    public static class Tasks {
        @Param
        public TaskLengths lengths;
    }

    /** The work of one round, in nanoseconds. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Work {
        public long completed;
        public double possible;
    }

    /** The tasks of one round. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        public long offered;
        public long refused;
        public long late;

        void count(List<Arrival> arrivals, Duration from) {
            List<Arrival> measured =
                    arrivals.stream().filter(task -> task.due >= from.toNanos()).toList();
            offered = measured.size();
            refused = measured.stream().filter(task -> task.refused).count();
            late = measured.stream()
                    .filter(task -> !task.refused && !isInTime(task))
                    .count();
        }
    }

    @Param
    public Shedding pool;

    @Benchmark
    @Workload(title = "Work finished within 100 ms", metrics = Metric.COMPLETED_WORK)
    public void overload(Demand demand, Work work) throws InterruptedException {
        Excess load = demand.load;
        double capacity = measureCapacity(load.lengths);
        Arrivals arrivals = new Arrivals(load.lengths, capacity);
        if (load == Excess.TWICE_IN_BURSTS) {
            arrivals.bursts(load.timesCapacity, ROUND);
        } else {
            arrivals.steady(load.timesCapacity, ROUND);
        }
        work.completed = arrivals.playOn(pool.start(), DEADLINE).stream()
                .filter(task ->
                        isInTime(task) && task.finished >= ADAPTING.toNanos() && task.finished < ROUND.toNanos())
                .mapToLong(task -> task.length)
                .sum();
        work.possible = capacity * ROUND.minus(ADAPTING).toNanos();
    }

    @Benchmark
    @Workload(
            title = "70% load, 100 ms to finish",
            metrics = {Metric.REFUSED, Metric.LATE})
    public void lightLoad(Tasks tasks, Counters counters) throws InterruptedException {
        Arrivals arrivals = new Arrivals(tasks.lengths, measureCapacity(tasks.lengths)).steady(LIGHT_LOAD, ROUND);
        counters.count(arrivals.playOn(pool.start(), DEADLINE), ADAPTING);
    }

    @Benchmark
    @Workload(
            title = "70% load from 1 to 2 s after ten times the capacity, 100 ms to finish",
            metrics = {Metric.REFUSED, Metric.LATE})
    public void recovery(Tasks tasks, Counters counters) throws InterruptedException {
        Arrivals arrivals = new Arrivals(tasks.lengths, measureCapacity(tasks.lengths))
                .steady(Excess.TEN_TIMES.timesCapacity, OVERLOAD)
                .steady(LIGHT_LOAD, SECOND.multipliedBy(2));
        counters.count(arrivals.playOn(pool.start(), DEADLINE), OVERLOAD.plus(SECOND));
    }

    private static double measureCapacity(TaskLengths lengths) throws InterruptedException {
        return Arrivals.CONNECTIONS * lengths.measureSpeed();
    }

    private static boolean isInTime(Arrival task) {
        return task.finished - task.due <= DEADLINE.toNanos();
    }
}
