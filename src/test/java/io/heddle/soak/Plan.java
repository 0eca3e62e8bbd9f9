package io.heddle.soak;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/**
 * Everything about one pool's lifetime that its seed decides. The order in which threads run is not among it.
 *
 * @param futurePercent the share of tasks that are submitted and not executed
 * @param stepsPerMischief how seldom a submitter does anything but submit a plain task
 */
record Plan(
        long seed,
        Kind kind,
        Policy policy,
        int core,
        int maximum,
        int capacity,
        long keepAliveNanos,
        boolean hooksThrow,
        boolean factoryFails,
        int futurePercent,
        int submitters,
        int rounds,
        int stepsPerRound,
        int stepsPerMischief) {
    static final int MOST_SUBMITTERS = 3;
    static final int MOST_THREADS = 4;

    private static final int FLOOD_STEPS = 10_000;
    private static final List<Long> KEEP_ALIVES = List.of(1L, 50_000L, TimeUnit.HOURS.toNanos(1));
    private static final List<Kind> FAST_KINDS = List.of(Kind.HEDDLE_QUEUE, Kind.BOUNDED_HEDDLE_QUEUE, Kind.BUILDER);

    /** A few dozen tasks, among which starts, stops and limits are always near. */
    static Plan brief(long seed) {
        var random = new SplittableRandom(seed);
        Kind kind = pick(random, List.of(Kind.values()));
        return of(
                random,
                seed,
                kind,
                random.nextInt(6),
                pick(random, KEEP_ALIVES),
                random.nextInt(1, 3),
                random.nextInt(1, 16),
                3);
    }

    /** Many tasks at full speed. The slower kinds of pool get fewer. */
    static Plan flood(long seed) {
        var random = new SplittableRandom(seed);
        Kind kind = pick(random, List.of(Kind.values()));
        int capacity = Plan.MOST_SUBMITTERS * FLOOD_STEPS;
        return FAST_KINDS.contains(kind)
                ? of(
                        random,
                        seed,
                        kind,
                        capacity,
                        KEEP_ALIVES.get(random.nextInt(1, 3)),
                        random.nextInt(200),
                        FLOOD_STEPS,
                        10_000)
                : of(random, seed, kind, capacity, KEEP_ALIVES.get(random.nextInt(1, 3)), 2, FLOOD_STEPS / 10, 500);
    }

    private static Plan of(
            SplittableRandom random,
            long seed,
            Kind kind,
            int capacity,
            long keepAliveNanos,
            int rounds,
            int steps,
            int stepsPerMischief) {
        boolean isLong = steps == FLOOD_STEPS;
        Policy policy = kind.isScheduler() ? Policy.ABORT : pick(random, List.of(Policy.values()));
        if (policy.drops() && (kind == Kind.DELAY_QUEUE || (isLong && random.nextInt(8) > 0))) {
            policy = Policy.ABORT;
        }
        int futurePercent = policy.drops() || kind.isScheduler()
                ? 100
                : switch (kind) {
                    case DELAY_QUEUE -> 0;
                    case PRIORITY_QUEUE -> 100 * random.nextInt(2);
                    default -> isLong ? 2 : 50;
                };
        int maximum = random.nextInt(1, MOST_THREADS + 1);
        return new Plan(
                seed,
                kind,
                policy,
                random.nextInt(maximum + 1),
                maximum,
                capacity,
                keepAliveNanos,
                random.nextInt(4) == 0,
                random.nextInt(4) == 0,
                futurePercent,
                random.nextInt(1, MOST_SUBMITTERS + 1),
                rounds,
                steps,
                stepsPerMischief);
    }

    private static <T> T pick(SplittableRandom random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
