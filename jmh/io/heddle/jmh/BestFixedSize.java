package io.heddle.jmh;

import io.heddle.jmh.ServiceLoad.Request;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The fixed pool that serves a {@link ClosedLoop} best, found by trying sizes from 1 to 200.
 *
 * @param perSecond from a run after the winner was chosen, since the run that won was likely a lucky one
 * @param smallestAsGood the smallest size that reached 95% of that
 */
record BestFixedSize(int threads, double perSecond, int smallestAsGood) {
    private static final List<Integer> SIZES =
            List.of(1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64, 96, 128, 160, ClosedLoop.MOST_THREADS);
    private static final int FINALISTS = 3;
    private static final double AS_GOOD = 0.95;
    private static final double WORTH_A_SECOND_LOOK = 0.85;

    private static final int WARM_UP_THREADS = 16;
    private static final Duration SETTLING = Duration.ofMillis(50);
    private static final Duration FIRST_LOOK = Duration.ofMillis(150);
    private static final Duration SECOND_LOOK = Duration.ofMillis(350);
    private static final Duration FINAL_RUN = Duration.ofSeconds(1);

    static BestFixedSize find(Request request) throws InterruptedException {
        throughput(WARM_UP_THREADS, request, SECOND_LOOK);
        Map<Integer, Double> sweep = throughputs(SIZES, request, FIRST_LOOK);
        List<Integer> finalists = SIZES.stream()
                .sorted(Comparator.comparing(sweep::get, Comparator.reverseOrder()))
                .limit(FINALISTS)
                .toList();
        Map<Integer, Double> playOff = throughputs(finalists, request, SECOND_LOOK);
        int winner = Collections.max(finalists, Comparator.comparing(playOff::get));
        double best = throughput(winner, request, FINAL_RUN);
        for (int size : SIZES.subList(0, SIZES.indexOf(winner))) {
            double share = sweep.get(size) / best;
            if (share >= AS_GOOD
                    || (share >= WORTH_A_SECOND_LOOK && throughput(size, request, SECOND_LOOK) / best >= AS_GOOD)) {
                return new BestFixedSize(winner, best, size);
            }
        }
        return new BestFixedSize(winner, best, winner);
    }

    /** Returns the mean of {@link #perSecond} and a new run, to allow for a machine whose speed has drifted since. */
    double perSecondWithAnotherRun(Request request) throws InterruptedException {
        return (perSecond + throughput(threads, request, FINAL_RUN)) / 2;
    }

    private static Map<Integer, Double> throughputs(List<Integer> sizes, Request request, Duration length)
            throws InterruptedException {
        Map<Integer, Double> bySize = new HashMap<>();
        for (int size : sizes) {
            bySize.put(size, throughput(size, request, length));
        }
        return bySize;
    }

    private static double throughput(int size, Request request, Duration length) throws InterruptedException {
        return ClosedLoop.onFixedPool(size, request)
                .measureAndStop(SETTLING, length)
                .perSecond();
    }
}
