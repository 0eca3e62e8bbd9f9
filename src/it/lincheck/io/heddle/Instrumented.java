package io.heddle;

import java.util.HashSet;
import java.util.Set;
import org.jetbrains.lincheck.jvm.agent.LincheckInstrumentation;

/**
 * Spares Lincheck two kinds of work, which would be most of the time that the models take. It rewrites each class that
 * it meets unless that is on its list, and restores those on the list when a search ends.
 *
 * <p>The JDK's sequential classes are on the list during a run, so they are never rewritten. The library shares none of
 * them without a lock, and Lincheck's own bookkeeping uses them. After a run the list is empty, so the other classes
 * stay rewritten for the next search. This object is then the only record of them: drop it if Lincheck has ended a
 * search without it, or with a failure.
 */
final class Instrumented {
    private static final Set<String> SEQUENTIAL_PACKAGES = Set.of("java.lang", "java.util", "java.util.stream");

    private final LincheckInstrumentation agent = LincheckInstrumentation.INSTANCE;
    private final Set<String> settled = new HashSet<>();

    void beforeRun() {
        if (settled.isEmpty()) {
            for (Class<?> loaded : agent.getInstrumentation().getAllLoadedClasses()) {
                if (SEQUENTIAL_PACKAGES.contains(loaded.getPackageName()) && loaded != Thread.class) {
                    settled.add(loaded.getName());
                }
            }
        }
        agent.getInstrumentedClasses().addAll(settled);
    }

    void afterRun() {
        settled.addAll(agent.getInstrumentedClasses());
        agent.getInstrumentedClasses().clear();
    }
}
