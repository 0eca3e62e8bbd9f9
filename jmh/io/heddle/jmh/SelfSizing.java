package io.heddle.jmh;

import com.netflix.concurrency.limits.limit.Gradient2Limit;
import com.netflix.concurrency.limits.limit.VegasLimit;
import io.heddle.jmh.ClosedLoop.Window;
import io.heddle.jmh.ServiceLoad.Request;
import java.time.Duration;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * How near a pool that sizes itself comes to the {@link BestFixedSize}, which each fork finds for itself.
 *
 * <p>The pool starts cold, and is measured for 2 seconds from 3 seconds on. The best fixed size runs just before and
 * just after it.
 */
public class SelfSizing extends LongRound {
    private static final Duration ADAPTING = Duration.ofSeconds(3);
    private static final Duration MEASURED = Duration.ofSeconds(2);

    /** Heddle, and Netflix's {@code BlockingAdaptiveExecutor} with two of its limits. Each may use 200 threads. */
    public enum Sizer implements Peer {
        HEDDLE,
        /** The default limit of Netflix's limiters. */
        NETFLIX_VEGAS,
        NETFLIX_GRADIENT2;

        ClosedLoop start(Request request) {
            return switch (this) {
                case HEDDLE -> ClosedLoop.onSelfSizingPool(request);
                case NETFLIX_VEGAS ->
                    ClosedLoop.onAdaptiveExecutor(
                            VegasLimit.newBuilder()
                                    .maxConcurrency(ClosedLoop.MOST_THREADS)
                                    .build(),
                            request);
                case NETFLIX_GRADIENT2 ->
                    ClosedLoop.onAdaptiveExecutor(
                            Gradient2Limit.newBuilder()
                                    .maxConcurrency(ClosedLoop.MOST_THREADS)
                                    .build(),
                            request);
            };
        }
    }

    /** The figures of one round. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        public double shareOfBest;
        public double threads;
        public int sizeRange;
        public double bestPerSecond;
        public int smallestAsGood;
    }

    @Param
    public Sizer pool;

    @Param
    public ServiceLoad load;

    @Benchmark
    @Workload(
            title = "400 callers, at most 200 threads",
            metrics = {
                Metric.SHARE_OF_BEST,
                Metric.THREADS,
                Metric.SIZE_RANGE,
                Metric.BEST_THROUGHPUT,
                Metric.SMALLEST_AS_GOOD
            })
    public void fromColdStart(Counters counters) throws InterruptedException {
        Request request = load.newRequest();
        BestFixedSize best = BestFixedSize.find(request);
        Window window = pool.start(request).measureAndStop(ADAPTING, MEASURED);
        counters.bestPerSecond = best.perSecondWithAnotherRun(request);
        counters.smallestAsGood = best.smallestAsGood();
        counters.shareOfBest = window.perSecond() / counters.bestPerSecond;
        counters.threads = window.meanThreads();
        counters.sizeRange = window.mostChosen() - window.leastChosen();
    }
}
