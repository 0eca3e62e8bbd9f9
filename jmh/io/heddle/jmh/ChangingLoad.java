package io.heddle.jmh;

import io.heddle.jmh.ClosedLoop.Window;
import io.heddle.jmh.ServiceLoad.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * One self-sizing pool goes through every change from one {@link ServiceLoad} to another, each once. It is measured for
 * a second from 3 seconds after each change, against the {@link BestFixedSize} found before the tour. The log has a line
 * for each change.
 */
public class ChangingLoad extends LongRound {
    private static final Duration ADAPTING = Duration.ofSeconds(3);
    private static final Duration MEASURED = Duration.ofSeconds(1);

    /** Only Heddle takes the tour. */
    public enum Sizer implements Peer {
        HEDDLE
    }

    /** The figures of one tour. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        public double worstShareOfBest;
        public double shareOfBest;
        public double worstThreadRatio;
    }

    private record Stop(ServiceLoad load, Request request, BestFixedSize best) {}

    @Param
    public Sizer pool;

    /** How many of the loads to visit, from the first. Six make 30 changes. */
    @Param("6")
    public int loads;

    @Benchmark
    @Workload(
            title = "400 callers, at most 200 threads, 3 s after each change of load",
            metrics = {Metric.WORST_SHARE_OF_BEST, Metric.SHARE_OF_BEST, Metric.WORST_THREAD_RATIO})
    public void everyChange(Counters counters) throws InterruptedException {
        List<Stop> tour = tourOf(findBestSizes());
        DoubleSummaryStatistics shares = new DoubleSummaryStatistics();
        DoubleSummaryStatistics threadRatios = new DoubleSummaryStatistics();
        ClosedLoop callers = ClosedLoop.onSelfSizingPool(tour.get(0).request());
        try {
            Pause.forNanos(ADAPTING.toNanos());
            for (int change = 1; change < tour.size(); change++) {
                Stop stop = tour.get(change);
                callers.changeTo(stop.request());
                Window window = callers.measure(ADAPTING, MEASURED);
                shares.accept(window.perSecond() / stop.best().perSecond());
                threadRatios.accept(window.meanThreads() / stop.best().smallestAsGood());
                log(tour.get(change - 1), stop, window);
            }
        } finally {
            callers.stop();
        }
        counters.worstShareOfBest = shares.getMin();
        counters.shareOfBest = shares.getAverage();
        counters.worstThreadRatio = threadRatios.getMax();
    }

    private List<Stop> findBestSizes() throws InterruptedException {
        List<ServiceLoad> all = List.of(ServiceLoad.values());
        if (loads < 2 || loads > all.size()) {
            throw new IllegalArgumentException("loads must be from 2 to " + all.size() + ", but is " + loads);
        }
        List<Stop> stops = new ArrayList<>();
        for (ServiceLoad load : all.subList(0, loads)) {
            Request request = load.newRequest();
            stops.add(new Stop(load, request, BestFixedSize.find(request)));
        }
        return stops;
    }

    /** Walks up the list, from each stop to those beyond the next and back, and then straight down again. */
    private static <T> List<T> tourOf(List<T> stops) {
        List<T> tour = new ArrayList<>();
        for (int base = 0; base < stops.size(); base++) {
            tour.add(stops.get(base));
            for (int far = base + 2; far < stops.size(); far++) {
                tour.add(stops.get(far));
                tour.add(stops.get(base));
            }
        }
        for (int back = stops.size() - 2; back >= 0; back--) {
            tour.add(stops.get(back));
        }
        return tour;
    }

    private static void log(Stop from, Stop to, Window window) {
        System.out.printf(
                Locale.ROOT,
                "%s to %s: %.0f a second on %.1f threads; a fixed pool does %.0f, and needs %d%n",
                from.load(),
                to.load(),
                window.perSecond(),
                window.meanThreads(),
                to.best().perSecond(),
                to.best().smallestAsGood());
    }
}
