package io.heddle.corpus;

import io.heddle.Finding;
import io.heddle.HeddlePool;
import io.heddle.PoolStats;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What diagnosis made of one scenario.
 *
 * @param calls the findings of ten calls in a row, the first of them half a second after the scene was set
 * @param isCured whether following the advice worked, if the scenario follows it
 */
record Outcome(Scenario scenario, List<List<Finding>> calls, Optional<Boolean> isCured) {
    private static final int CALLS = 10;
    private static final long HALF_A_SECOND_MILLIS = 500;

    static Outcome of(Scenario scenario, long seed) throws Exception {
        try (var scene =
                new Scene(scenario.flavour(), seed + scenario.toString().hashCode())) {
            HeddlePool pool = scenario.script().play(scene);
            Thread.sleep(HALF_A_SECOND_MILLIS);
            PoolStats start = pool.stats();
            List<List<Finding>> calls = Stream.generate(() -> pool.diagnose(scene.stuckAfter))
                    .limit(CALLS)
                    .toList();
            var outcome = new Outcome(scenario, calls, Optional.empty());
            return scene.cure == null || !outcome.isRight()
                    ? outcome
                    : new Outcome(
                            scenario,
                            calls,
                            Optional.of(followAdvice(
                                    scene,
                                    pool,
                                    calls.get(0).get(0),
                                    pool.stats().minus(start))));
        }
    }

    private static boolean followAdvice(Scene scene, HeddlePool pool, Finding finding, PoolStats before)
            throws InterruptedException {
        scene.cure.accept(finding);
        PoolStats start = pool.stats();
        do {
            Thread.sleep(HALF_A_SECOND_MILLIS);
            if (scene.cureOnlyHelps
                    ? throughput(pool.stats().minus(start)) > 1.5 * throughput(before)
                    : pool.diagnose(scene.stuckAfter).stream().noneMatch(left -> left.kind() == finding.kind())) {
                return true;
            }
        } while (pool.stats().minus(start).elapsed().toSeconds() < 5);
        return false;
    }

    private static double throughput(PoolStats interval) {
        return (double) interval.completed() / interval.elapsed().toNanos();
    }

    boolean isSick() {
        return scenario.cause() != null;
    }

    boolean isRight() {
        return isSick()
                ? calls.get(0).stream().limit(1).anyMatch(first -> first.kind() == scenario.cause())
                : calls.stream().allMatch(List::isEmpty);
    }

    /** Calls agree if they name the same cause first, and give the same advice for it. */
    boolean agrees() {
        return calls.stream()
                        .map(findings -> findings.stream()
                                .limit(1)
                                .map(first -> first.kind() + first.advice())
                                .toList())
                        .distinct()
                        .count()
                == 1;
    }

    @Override
    public String toString() {
        return scenario + ": "
                + calls.stream()
                        .map(findings -> findings.stream().map(Finding::kind).toList())
                        .toList() + "\n"
                + calls.stream()
                        .flatMap(findings -> findings.stream().limit(1))
                        .collect(Collectors.toMap(Finding::kind, Finding::toString, (first, later) -> first))
                        .values()
                + "\n";
    }
}
