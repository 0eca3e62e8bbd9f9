package io.heddle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import io.heddle.internal.diagnosis.PoolRegistry;
import io.heddle.internal.engine.PoolListeners;
import io.heddle.internal.future.FutureTracker;
import io.heddle.internal.monitor.PoolMonitor;
import io.heddle.internal.monitor.Stopwatch;
import io.heddle.internal.queue.ArrivalTimes;
import io.heddle.internal.util.SharedCleaner;
import io.heddle.internal.util.StackRoom;
import io.heddle.internal.util.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionResult;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.kotlinx.lincheck.util.ValueResult;
import org.jetbrains.lincheck.datastructures.ManagedStrategyGuarantee;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.verifier.Verifier;

/**
 * Runs a scenario under Lincheck, in one interleaving after another.
 *
 * <p>Lincheck tries every interleaving with one switch of threads, then those with two in a fixed random order, and so
 * on until the invocations are used up. So the search is repeatable but not exhaustive, and it is thorough only for the
 * thread that goes first. That is why each party of a {@link World#race} has its turn to lead. Memory is sequentially
 * consistent here: weaker orders are for jcstress.
 */
final class ModelChecker {
    /** Returns what happened, once all the threads that it started have ended. */
    interface Scenario {
        String play(World world) throws Exception;
    }

    /** Multiplies every count of invocations, for a deeper search than a build has time for. */
    private static final int DEPTH = Integer.getInteger("model.depth", 1);

    /** A stripe of timers has several hundred buckets, and a segment of a builder's queue has 256 slots. */
    private static final int LONGER_THAN_A_SCAN = 700;

    /** Lincheck takes a longer loop for a livelock, and a thread may spin on a stripe's lock through several scans. */
    private static final int LONGEST_LOOP = 5_000;

    /** These never wait and decide nothing, so a switch inside them would only dilute the search. */
    private static final List<Class<?>> BYSTANDERS = List.of(
            ArrivalTimes.class,
            PoolMonitor.class,
            PoolRegistry.class,
            PoolRegistry.Member.class,
            StackRoom.class,
            Stopwatch.class,
            Text.class,
            ThreadLocal.class,
            StringBuilder.class,
            World.Unstartable.class);

    /**
     * Lincheck resets static fields between runs, so these would do their work in each. It would take their loops for
     * spins, and a spin while there is only one thread ends the search.
     */
    private static final String[] PRELOADERS = {
        "io.heddle.internal.pool.Preloading", "io.heddle.internal.timer.TimerPreloading"
    };

    // Lincheck makes its own instances of the two classes below, so they are reached through static fields.
    private static Scenario scenario;
    private static Set<String> allowed;
    private static Set<String> reached;
    private static int runs;
    private static Instrumented instrumented;

    /** Null unless the last search was of a scenario, and passed. */
    private static Instrumented leftByLastSearch;

    private final int invocations;
    private int leaders = 1;
    private boolean hasLongScans;

    private ModelChecker(int invocations) {
        this.invocations = invocations;
    }

    /** Tries this many interleavings, with the first party of the race in the lead. */
    static ModelChecker tries(int invocations) {
        return new ModelChecker(invocations);
    }

    /** Tries as many again with each further party in the lead. */
    ModelChecker ledByEachOf(int parties) {
        leaders = parties;
        return this;
    }

    /** Lets a thread finish a long scan. Lincheck would take it for a spin, and run the other threads first. */
    ModelChecker withLongScans() {
        hasLongScans = true;
        return this;
    }

    /**
     * Fails on a hang or any other outcome. It also fails if one of these never comes up, or if Lincheck gives up early
     * without saying so, since the race was then not searched.
     */
    void expect(Scenario played, String... outcomes) {
        instrumented = leftByLastSearch == null ? new Instrumented() : leftByLastSearch;
        ModelCheckingOptions options =
                options(invocations).iterations(0).minimizeFailedScenario(false).verifier(Judge.class);
        if (hasLongScans) {
            options.loopIterationsBeforeThreadSwitch(LONGER_THAN_A_SCAN);
        }
        for (int leader = 0; leader < leaders; leader++) {
            options.addCustomScenario(ledBy(leader));
        }
        scenario = played;
        allowed = Set.of(outcomes);
        reached = new HashSet<>();
        runs = 0;
        // The cleaner's thread never ends, so it must not start inside a scenario.
        SharedCleaner.cleaner();
        SystemParker.whileReplaced(() -> options.check(Stage.class));
        leftByLastSearch = instrumented;
        assertThat(runs).as("the interleavings that were tried").isGreaterThanOrEqualTo(invocations * leaders);
        assertThat(reached).as("the outcomes that the search reached").containsExactlyInAnyOrder(outcomes);
    }

    static ModelCheckingOptions options(int invocations) {
        assertThat(Runtime.version().feature())
                .withFailMessage(
                        "The models need JDK 17, but this is %s, where Lincheck passes broken code. Set JAVA_HOME.",
                        Runtime.version())
                .isEqualTo(17);
        leftByLastSearch = null;
        return new ModelCheckingOptions()
                .invocationsPerIteration(invocations * DEPTH)
                .loopBound(LONGEST_LOOP)
                .addGuarantee(methodsOf(BYSTANDERS.stream()).allMethods().ignore())
                // A work-stealing pool grows from that event.
                .addGuarantee(methodsOf(Stream.of(PoolListeners.class))
                        .methods((String name) -> !name.equals("workerBecameBusy"))
                        .ignore())
                .addGuarantee(forClasses(PRELOADERS).allMethods().ignore())
                .addGuarantee(methodsOf(Stream.of(FutureTracker.class))
                        .methods("watch")
                        .ignore())
                .addGuarantee(forClasses("io.heddle.internal.timer.TimerStripe")
                        .methods("tightenBounds")
                        .treatAsAtomic())
                .addGuarantee(methodsOf(Stream.of(Flood.class))
                        .methods("addAtOnce", "takeAtOnce")
                        .treatAsAtomic())
                .addGuarantee(forClasses("java.util.concurrent.locks.ReentrantLock.NonfairSync")
                        .methods("initialTryLock", "tryAcquire", "release")
                        .treatAsAtomic());
    }

    private static ManagedStrategyGuarantee.MethodBuilder methodsOf(Stream<Class<?>> classes) {
        return forClasses(classes.map(Class::getCanonicalName).toArray(String[]::new));
    }

    private static ExecutionScenario ledBy(int leader) {
        try {
            Actor play = new Actor(Stage.class.getMethod("play", int.class), List.of(leader));
            return new ExecutionScenario(List.of(), List.of(List.of(play)), List.of(), null);
        } catch (NoSuchMethodException missing) {
            throw new LinkageError("Stage has lost its operation", missing);
        }
    }

    /** Lincheck's view of a scenario: one operation, which starts the other threads itself. */
    public static final class Stage {
        /** Lincheck starts from the classes that it finds through this field. */
        private final Scenario played = scenario;

        public Stage() {
            instrumented.beforeRun();
        }

        public String play(int leader) throws Exception {
            return new World(leader).play(played);
        }
    }

    /** Rejects a wrong outcome while Lincheck can still print the interleaving that led to it. */
    public static final class Judge implements Verifier {
        public Judge(Class<?> unusedSpecification) {}

        @Override
        public boolean verifyResults(ExecutionScenario played, ExecutionResult results) {
            instrumented.afterRun();
            runs++;
            if (results.getParallelResultsWithClock().get(0).get(0).getResult() instanceof ValueResult result
                    && result.getValue() instanceof String outcome) {
                reached.add(outcome);
                return allowed.contains(outcome);
            }
            return false;
        }
    }
}
