package io.heddle.corpus;

import io.heddle.Finding;
import io.heddle.HeddlePool;
import java.util.stream.Stream;

/**
 * A pool in a known condition.
 *
 * @param cause what must come first in a diagnosis, or null if the pool is healthy
 * @param needsTheProcessors whether no other scenario may be played at the same time
 */
record Scenario(String name, Flavour flavour, Finding.Kind cause, boolean needsTheProcessors, Script script) {
    /** Sets the scene, and returns the pool to diagnose. */
    interface Script {
        HeddlePool play(Scene scene) throws Exception;
    }

    /** A script, with the flavours that it is played on. */
    record Recipe(String name, Finding.Kind cause, boolean needsTheProcessors, Script script) {
        Recipe alone() {
            return new Recipe(name, cause, true, script);
        }

        Stream<Scenario> on(Flavour... flavours) {
            return Stream.of(flavours)
                    .filter(Flavour::isAvailable)
                    .map(flavour -> new Scenario(name, flavour, cause, needsTheProcessors, script));
        }

        Stream<Scenario> onAll() {
            return on(Flavour.values());
        }
    }

    static Recipe sick(String name, Finding.Kind cause, Script script) {
        return new Recipe(name, cause, false, script);
    }

    static Recipe healthy(String name, Script script) {
        return new Recipe(name, null, false, script);
    }

    @Override
    public String toString() {
        return name + " (" + flavour + ")";
    }
}
