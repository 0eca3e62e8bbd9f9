package io.heddle.soak;

import java.util.SplittableRandom;
import java.util.concurrent.Callable;

/** Runs one lifetime after another until the goal is reached, with the floods spread evenly among the short ones. */
final class Campaign implements Callable<Tally> {
    /**
     * How far the campaign has come, for the thread that watches it.
     *
     * @param lifetime null until the plan's pool has been made
     */
    record Progress(long lifetimes, long tasks, long startNanos, Plan plan, Lifetime lifetime) {}

    private final Goal goal;
    private final Patience patience;
    private final Tally tally = new Tally();
    private long lifetimes;
    private long flooded;
    private volatile Progress progress = new Progress(0, 0, System.nanoTime(), null, null);

    Campaign(Goal goal, Patience patience) {
        this.goal = goal;
        this.patience = patience;
    }

    @Override
    public Tally call() {
        var seeds = new SplittableRandom(goal.seed());
        try (var crew = new Crew(patience)) {
            while (lifetimes < goal.lifetimes() || tally.submitted() < goal.tasks()) {
                live(nextPlan(new Planner(seeds.nextLong())), crew);
            }
        }
        return tally;
    }

    private void live(Plan plan, Crew crew) {
        long start = System.nanoTime();
        progress = new Progress(++lifetimes, tally.submitted(), start, plan, null);
        var lifetime = new Lifetime(plan, crew, patience, Pools::create);
        progress = new Progress(lifetimes, tally.submitted(), start, plan, lifetime);
        tally.addAll(lifetime.run());
    }

    /** Goes by planned numbers alone, so that a goal always gives the same plans. */
    private Plan nextPlan(Planner planner) {
        double share = Math.min((double) lifetimes / goal.lifetimes(), 1);
        Plan plan = flooded < share * goal.tasks() ? planner.flood(goal.tasks() / 50 + 1) : planner.shortLife();
        flooded += plan.floodSize();
        return plan;
    }

    Progress progress() {
        return progress;
    }
}
