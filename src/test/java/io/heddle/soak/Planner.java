package io.heddle.soak;

import io.heddle.soak.LanePlan.Option;
import io.heddle.soak.Plan.Ending;
import io.heddle.soak.Plan.Form;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.SplittableRandom;

/** Draws a plan from a seed, leaving out the combinations about which the contract promises nothing. */
final class Planner {
    /** Too long for a timeout to make up for a lost wake-up. */
    private static final long LONG_KEEP_ALIVE = Duration.ofHours(1).toNanos();

    private final long seed;
    private final SplittableRandom random;

    Planner(long seed) {
        this.seed = seed;
        random = new SplittableRandom(seed);
    }

    Plan shortLife() {
        if (random.nextInt(20) == 0) {
            return enlargement();
        }
        boolean hasLanes = random.nextInt(3) == 0;
        // Lanes apart, the scheduler has the most code of its own.
        Kind kind = hasLanes ? kindWithLanes() : random.nextInt(8) == 0 ? Kind.SCHEDULER : oneOf(Kind.values());
        boolean fromBuilder = isFromBuilder(kind);
        Set<Hazard> hazards = hazards(kind, fromBuilder);
        Policy policy = policy(kind);
        int maximum = random.nextInt(1, 4);
        return new Plan(
                seed,
                kind,
                fromBuilder,
                core(kind, fromBuilder, maximum),
                maximum,
                oneOf(kind.growsFirst() ? 0 : 1, 2, 8),
                oneOf(1L, 50_000L, LONG_KEEP_ALIVE, LONG_KEEP_ALIVE),
                policy,
                form(kind, policy),
                hazards,
                hasLanes ? lanes(EnumSet.allOf(Option.class), 40) : LanePlan.NONE,
                random.nextInt(1, Crew.SIZE),
                0,
                oneOf(0, 1, 1, 2),
                ending(kind));
    }

    Plan flood(long mostTasks) {
        boolean hasLanes = random.nextInt(5) == 0;
        Kind kind = hasLanes ? kindWithLanes() : oneOf(Kind.values());
        boolean fromBuilder = isFromBuilder(kind);
        Policy policy = kind.isBounded() ? oneOf(Policy.BLOCK, Policy.BLOCK, Policy.CALLER_RUNS) : Policy.DEFAULT;
        Form form = policy == Policy.CALLER_RUNS || (kind != Kind.DELAY && random.nextInt(4) == 0)
                ? Form.SUBMIT
                : Form.EXECUTE;
        int capacity = oneOf(64, 4_096, 65_536);
        boolean isSlow = hasLanes || form == Form.SUBMIT || (kind.isBounded() && capacity == 64);
        int size = (int) Math.min(isSlow ? kind.floodSize / 16 : kind.floodSize, mostTasks);
        int maximum = random.nextInt(1, 5);
        return new Plan(
                seed,
                kind,
                fromBuilder,
                core(kind, fromBuilder, maximum),
                maximum,
                capacity,
                LONG_KEEP_ALIVE,
                policy,
                form,
                random.nextInt(4) == 0 ? Set.of(Hazard.RESIZES) : Set.of(),
                hasLanes ? lanes(EnumSet.range(Option.KEYS, Option.PRIORITIES), size) : LanePlan.NONE,
                random.nextInt(1, Crew.SIZE),
                size,
                1,
                oneOf(Ending.SHUTDOWN, Ending.SHUTDOWN_NOW));
    }

    /**
     * Plans a pool that never refuses, for {@link FullHeap}. The JDK's queues are left out, since on Java 17 their locks
     * may throw after a task has gone in.
     */
    Plan fullHeap() {
        Kind kind = oneOf(
                Kind.HEDDLE_UNBOUNDED, Kind.GROW_FIRST_UNBOUNDED, Kind.STEALING_UNBOUNDED, Kind.CACHED, Kind.SCHEDULER);
        boolean fromBuilder = isFromBuilder(kind);
        int maximum = random.nextInt(1, 4);
        return new Plan(
                seed,
                kind,
                fromBuilder,
                core(kind, fromBuilder, maximum),
                maximum,
                1,
                oneOf(50_000L, LONG_KEEP_ALIVE),
                Policy.DEFAULT,
                Form.MIXED,
                Set.of(),
                LanePlan.NONE,
                1,
                0,
                0,
                Ending.SHUTDOWN);
    }

    private Plan enlargement() {
        Kind kind = oneOf(Kind.HEDDLE_UNBOUNDED, Kind.GROW_FIRST_BOUNDED);
        return new Plan(
                seed,
                kind,
                kind.growsFirst(),
                1,
                1,
                10,
                1,
                Policy.DEFAULT,
                Form.EXECUTE,
                Set.of(),
                LanePlan.NONE,
                1,
                0,
                0,
                Ending.ENLARGEMENT);
    }

    private Kind kindWithLanes() {
        return oneOf(Kind.GROW_FIRST_UNBOUNDED, Kind.GROW_FIRST_BOUNDED);
    }

    /** Keeps some of the options, or only the keys. A lifetime has about so many submissions. */
    private LanePlan lanes(Set<Option> options, int submissions) {
        options.removeIf(option -> random.nextInt(option == Option.KEYS ? 6 : 2) == 0);
        if (!options.contains(Option.TENANTS)) {
            options.remove(Option.QUEUE_LIMITS);
        }
        int firstInLane = oneOf(0, random.nextInt(submissions / 2 + 1));
        return new LanePlan(
                options.isEmpty() || random.nextInt(4) == 0 ? EnumSet.of(Option.KEYS) : options,
                oneOf(1, 2, 5),
                firstInLane,
                firstInLane + oneOf(0, random.nextInt(submissions / 2 + 1)));
    }

    private Ending ending(Kind kind) {
        return !kind.isScheduler() && random.nextInt(4) == 0
                ? oneOf(Ending.DRAIN, Ending.DRAIN, Ending.DRAIN_AND_SHUTDOWN_NOW)
                : oneOf(Ending.SHUTDOWN, Ending.SHUTDOWN_NOW, Ending.BOTH);
    }

    private boolean isFromBuilder(Kind kind) {
        return kind.growsFirst() || (kind != Kind.CACHED && random.nextInt(3) == 0);
    }

    private int core(Kind kind, boolean fromBuilder, int maximum) {
        return fromBuilder && !kind.growsFirst() ? maximum : random.nextInt(maximum + 1);
    }

    private Set<Hazard> hazards(Kind kind, boolean fromBuilder) {
        Set<Hazard> hazards = EnumSet.allOf(Hazard.class);
        hazards.removeIf(hazard -> random.nextInt(hazard == Hazard.NULL_FACTORY ? 10 : 4) != 0);
        hazards.removeIf(hazard -> !switch (hazard) {
            case THROWING_HOOKS -> !fromBuilder && kind != Kind.CACHED;
            case DECORATOR -> fromBuilder && !kind.comparesTasks();
            case FAILURE_LISTENER, VANISHED_GROUP -> fromBuilder;
            case OPPOSITE_SHUTDOWN_POLICIES, OPPOSITE_REMOVE_ON_CANCEL -> kind.isScheduler();
            default -> true;
        });
        if (hazards.contains(Hazard.THROWING_FACTORY) || hazards.contains(Hazard.NULL_FACTORY)) {
            hazards.remove(Hazard.VANISHED_GROUP);
        }
        return hazards;
    }

    private Policy policy(Kind kind) {
        if (kind.isScheduler()) {
            return oneOf(Policy.DEFAULT, Policy.DEFAULT, Policy.CALLER_RUNS, Policy.DISCARD);
        }
        if (kind == Kind.DELAY) {
            return oneOf(Policy.DEFAULT, Policy.REQUEUE, Policy.BLOCK_BRIEFLY);
        }
        return oneOf(Policy.values());
    }

    /** Only a future shows that it was dropped. A delay queue takes none, and a priority queue no mixture. */
    private Form form(Kind kind, Policy policy) {
        if (policy.dropsAfterShutdown()) {
            return Form.SUBMIT;
        }
        return switch (kind) {
            case DELAY -> Form.EXECUTE;
            case PRIORITY -> oneOf(Form.EXECUTE, Form.SUBMIT);
            default -> oneOf(Form.EXECUTE, Form.MIXED);
        };
    }

    @SafeVarargs
    private <T> T oneOf(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
