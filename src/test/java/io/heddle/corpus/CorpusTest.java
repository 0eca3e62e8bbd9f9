package io.heddle.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.Finding;
import io.heddle.testing.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Holds diagnosis to scenarios whose causes are known. They need real time and real processors, so they run on request:
 * {@code mvn test -Dtest=CorpusTest -Dcorpus=SEED}.
 */
@EnabledIfSystemProperty(named = "corpus", matches = "\\d+")
class CorpusTest {
    private static final int AT_ONCE = 4;

    @Test
    @Timeout(600)
    void theCauseComesFirstAndTheAdviceWorks() throws Exception {
        List<Outcome> outcomes = playAll(Long.getLong("corpus"));
        List<Outcome> sick = outcomes.stream().filter(Outcome::isSick).toList();
        List<Outcome> healthy =
                outcomes.stream().filter(outcome -> !outcome.isSick()).toList();
        List<Outcome> advised =
                sick.stream().filter(outcome -> outcome.isCured().isPresent()).toList();
        System.out.printf(
                "Right: %d of %d sick, %d of %d healthy. Agreeing: %d of %d. Cured: %d of %d.%n",
                sick.stream().filter(Outcome::isRight).count(),
                sick.size(),
                healthy.stream().filter(Outcome::isRight).count(),
                healthy.size(),
                outcomes.stream().filter(Outcome::agrees).count(),
                outcomes.size(),
                advised.stream()
                        .filter(outcome -> outcome.isCured().orElseThrow())
                        .count(),
                advised.size());
        outcomes.stream()
                .filter(outcome -> !outcome.isRight()
                        || !outcome.agrees()
                        || !outcome.isCured().orElse(true))
                .forEach(System.out::println);

        assertThat(outcomes).hasSizeGreaterThanOrEqualTo(40);
        assertThat(healthy).hasSizeGreaterThanOrEqualTo(outcomes.size() / 3).allMatch(Outcome::isRight);
        assertThat(sick.stream().map(outcome -> outcome.scenario().cause())).contains(Finding.Kind.values());
        assertThat(sick.stream().filter(outcome -> !outcome.isRight())).hasSizeLessThanOrEqualTo(sick.size() / 20);
        assertThat(outcomes).allMatch(Outcome::agrees);
        assertThat(advised).allMatch(outcome -> outcome.isCured().orElseThrow());
    }

    private static List<Outcome> playAll(long seed) throws Exception {
        Map<Boolean, List<Scenario>> alone = Stream.of(Overloads.all(), Breakdowns.all(), AwkwardButHealthy.all())
                .flatMap(scenarios -> scenarios)
                .collect(Collectors.partitioningBy(Scenario::needsTheProcessors));
        List<Outcome> outcomes = new ArrayList<>(play(alone.get(false), AT_ONCE, seed));
        outcomes.addAll(play(alone.get(true), 1, seed));
        return outcomes;
    }

    private static List<Outcome> play(List<Scenario> scenarios, int atOnce, long seed) throws Exception {
        ExecutorService players = Executors.newFixedThreadPool(atOnce);
        try {
            return players
                    .invokeAll(scenarios.stream()
                            .<Callable<Outcome>>map(scenario -> () -> Outcome.of(scenario, seed))
                            .toList())
                    .stream()
                    .map(Waits::resultOf)
                    .toList();
        } finally {
            players.shutdownNow();
        }
    }
}
