package io.heddle.jmh;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Timeout;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What an operation costs among 1,000 tasks, workers or waiters, and among 100,000. An iteration measures both, each on
 * fresh pools, and their quotient is the growth: about 1 for a constant cost, and about 100 for a linear one. JMH's own
 * score means nothing.
 */
@Fork(1)
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 3)
@Measurement(iterations = 8)
@Timeout(time = 10, timeUnit = TimeUnit.MINUTES)
@OutputTimeUnit(TimeUnit.SECONDS)
public abstract class OperationCost extends SuiteDefaults {
    static final int SMALL = 1_000;
    static final String LARGE_PARAMETER = "large";
    static final Runnable NOTHING = () -> {};

    /** One small trial is too short to time well. */
    private static final int SMALL_TRIALS = 10;

    /** An iteration's figure at each size. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        public double atSmall;
        public double atLarge;
    }

    /** Sets up a pool, and returns the nanoseconds that each operation on it took. */
    interface Trial {
        double run(int size) throws Exception;
    }

    /** The timed part of a trial. */
    interface Operations {
        void run() throws Exception;
    }

    @Param("100000")
    public int large;

    /** Collects first, so that neither size pays for the other's garbage. */
    final void measure(Counters counters, Trial trial) throws Exception {
        System.gc();
        double total = 0;
        for (int i = 0; i < SMALL_TRIALS; i++) {
            total += trial.run(SMALL);
        }
        counters.atSmall = total / SMALL_TRIALS;
        System.gc();
        counters.atLarge = trial.run(large);
    }

    static double nanosEach(int count, Operations operations) throws Exception {
        long start = System.nanoTime();
        operations.run();
        return (double) (System.nanoTime() - start) / count;
    }

    /** Returns a copy in a random order, which is the same in every run. */
    static <T> List<T> shuffled(List<T> elements) {
        List<T> copy = new ArrayList<>(elements);
        Collections.shuffle(copy, new Random(1));
        return copy;
    }

    /** Fails a trial that did not do what it timed. */
    static void require(boolean condition, String expectation) {
        if (!condition) {
            throw new IllegalStateException("Expected that " + expectation);
        }
    }
}
