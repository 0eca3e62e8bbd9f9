package io.heddle.differential;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Takes the JDK's pool and a candidate through the steps that a seed gives, and fails at the first difference. */
final class Comparison {
    private static final int MOST_STEPS = 50;

    private Comparison() {}

    static void run(Shape shape, long seed, BiFunction<Setup, Side, ThreadPoolExecutor> candidatePool) {
        // Random is the same on every JDK, but starts alike for neighbouring seeds.
        var random =
                new Random(new SplittableRandom(seed).nextLong() + shape.name().hashCode());
        Setup setup = Setup.draw(shape, random);
        List<String> history = new ArrayList<>();
        try (var jdk = new Side(setup::jdkPool, MendedJdk::new);
                var candidate = new Side(side -> candidatePool.apply(setup, side), side -> Amendments.NONE)) {
            var script = new Script(shape, random, jdk);
            for (boolean over = false; !over && history.size() < MOST_STEPS; ) {
                // A terminated pool gets a few more steps, on average.
                over = jdk.pool.isTerminated() && random.nextInt(3) == 0;
                Step step = script.next();
                history.add(step.description());
                requireEqual(jdk.take(step), candidate.take(step));
            }
        } catch (AssertionError failure) {
            throw new AssertionError(
                    failure.getMessage() + "\nwith seed " + seed + " and " + setup + ", after:\n  "
                            + String.join("\n  ", history),
                    failure);
        }
    }

    private static void requireEqual(Map<String, Object> expected, Map<String, Object> actual) {
        Set<String> aspects = new LinkedHashSet<>(expected.keySet());
        aspects.addAll(actual.keySet());
        String differences = aspects.stream()
                .filter(aspect -> !Objects.equals(expected.get(aspect), actual.get(aspect)))
                .map(aspect -> aspect + ": the JDK has " + expected.get(aspect) + ", not " + actual.get(aspect))
                .collect(Collectors.joining("\n"));
        if (!differences.isEmpty()) {
            throw new AssertionError(differences);
        }
    }
}
