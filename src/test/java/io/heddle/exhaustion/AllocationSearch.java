package io.heddle.exhaustion;

/** Fails each allocation of a scenario in turn, in a JVM that has the {@link AllocationAgent}. */
public final class AllocationSearch extends Cases.Case {
    /** How long the workers get to meet the failure, and whatever they try next, before memory comes back. */
    private static final long AFTERMATH_NANOS = 2_000_000;

    private final Kind kind;
    private final Scenario scenario;
    private final boolean lasts;
    private final Shortage shortage;

    private AllocationSearch(Kind kind, Scenario scenario, boolean lasts, int repeats) {
        this.kind = kind;
        this.scenario = scenario;
        this.lasts = lasts;
        shortage = new Shortage(lasts, repeats);
    }

    /** Takes the kinds, the scenarios, and how many allocations with the same stack to fail. */
    public static void main(String[] arguments) throws InterruptedException {
        var cases = new Cases();
        for (Scenario scenario : Scenario.parse(arguments[1])) {
            for (Kind kind : Kind.parse(arguments[0])) {
                for (boolean lasts : new boolean[] {false, true}) {
                    if (scenario.appliesTo(kind)) {
                        var search = new AllocationSearch(kind, scenario, lasts, Integer.parseInt(arguments[2]));
                        cases.start(search.shortage, search);
                    }
                }
            }
        }
        cases.finish();
    }

    @Override
    void run() {
        do {
            var trial = new Trial(kind, scenario, false);
            shortage.begin();
            trial.act();
            shortage.spareCaller();
            trial.gate.open();
            Patience.holdsWithin(Patience.LIMIT_NANOS / 2, () -> shortage.error() != null || isOver(trial));
            if (lasts) {
                Patience.holdsWithin(AFTERMATH_NANOS, () -> isOver(trial));
            }
            Patience.awaitQuiet();
            shortage.end();
            audit(trial);
        } while (shortage.error() != null);
    }

    private boolean isOver(Trial trial) {
        boolean awaitsTimer = trial.jobs.stream().anyMatch(job -> job.isFar && !job.isCancelled());
        boolean mustEnd = trial.pool.isShutdown() && (trial.stopReturned || !awaitsTimer);
        return trial.outstanding() == null && scenario.isPlayedOut(trial) && (!mustEnd || trial.pool.isTerminated());
    }

    @Override
    String name() {
        return scenario + " on " + kind
                + (lasts ? ", failing every allocation from one on" : ", failing one allocation");
    }

    @Override
    Throwable shortage() {
        return shortage.error();
    }
}
