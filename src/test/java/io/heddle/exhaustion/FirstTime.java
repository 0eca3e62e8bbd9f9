package io.heddle.exhaustion;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Acts scenarios out for the first time in a JVM, with a heap that is really full or at the end of the stack. So the
 * pool has to load, link and initialize there whatever it has not yet used. All pools are prepared before any acts, and
 * all have acted before any is audited, since an audit would warm the paths of the others.
 *
 * <p>The scenarios are first rehearsed on the JDK's pools. That links this harness, and initializes the classes which
 * the JDK's pools could not do without either, such as {@code FutureTask}.
 */
public final class FirstTime {
    /** Where the JVM must be told to log the classes that it loads. */
    static final String CLASS_LOG = "classes.log";

    private static final long FULL_NANOS = 300_000_000;

    /** A call may wait until there is memory, so this is when it is freed even if the calls are not over. */
    private static final long LONGEST_FULL_MILLIS = 8_000;

    private static final int MOST_FRAMES = 2_000;

    private final Cases cases = new Cases();
    private final Ballast ballast = new Ballast();
    private final boolean fillsHeap;
    private volatile Trial[] trials = {};
    private volatile Trial acting;
    private Throwable[] shortages;

    private FirstTime(boolean fillsHeap) {
        this.fillsHeap = fillsHeap;
    }

    /** Takes the kinds, the scenarios, and "heap" or "stack". */
    public static void main(String[] arguments) throws InterruptedException, IOException {
        new FirstTime(arguments[2].equals("heap")).run(Kind.parse(arguments[0]), Scenario.parse(arguments[1]));
    }

    private void run(Iterable<Kind> kinds, List<Scenario> scenarios) throws InterruptedException, IOException {
        Runnable body = () -> {
            rehearse(scenarios);
            Trial[] prepared = prepare(kinds, scenarios, fillsHeap);
            shortages = new Throwable[prepared.length];
            trials = prepared;
            if (fillsHeap) {
                actInFullHeap(prepared);
            } else {
                actAtEndOfStack(prepared);
            }
        };
        var caller = new Thread(new ThreadGroup("first"), body, "caller", 256 * 1024);
        caller.setUncaughtExceptionHandler((thread, failure) -> {
            ballast.release();
            cases.report("The harness", failure, null);
        });
        // A first wait, to link what the later ones use.
        caller.join(1);
        caller.start();
        caller.join(LONGEST_FULL_MILLIS);
        for (int waits = 0; waits < 20 && caller.isAlive(); waits++) {
            ballast.release();
            caller.join(1_000);
        }
        if (caller.isAlive()) {
            cases.report(String.valueOf(acting), Cases.hang(caller), null);
        } else {
            auditAll();
        }
        reportPoisonedClasses();
        cases.finish();
    }

    private void rehearse(List<Scenario> scenarios) {
        List<Scenario> rehearsed =
                scenarios.stream().map(Scenario::withoutLanes).distinct().toList();
        for (Trial trial : prepare(List.of(Kind.JDK, Kind.JDK_SCHEDULER), rehearsed, false)) {
            trial.act();
            Audit.check(trial);
        }
        Audit.isShortage(new InternalError(new IllegalStateException()));
        LockSupport.parkNanos(1);
    }

    private Trial[] prepare(Iterable<Kind> kinds, List<Scenario> scenarios, boolean isLong) {
        List<Trial> prepared = new ArrayList<>();
        for (Scenario scenario : scenarios) {
            for (Kind kind : kinds) {
                if (scenario.appliesTo(kind) && (fillsHeap || scenario.isOneCall())) {
                    prepared.add(new Trial(kind, scenario, isLong));
                }
            }
        }
        return prepared.toArray(new Trial[0]);
    }

    private void actInFullHeap(Trial[] prepared) {
        ballast.fill();
        for (int index = 0; index < prepared.length; index++) {
            acting = prepared[index];
            // What came before may have left garbage, as a worker does when it ends.
            if (index == 0 || shortages[index - 1] == null || acting.scenario != prepared[index - 1].scenario) {
                ballast.topUp();
            }
            prepared[index].act();
            shortages[index] = prepared[index].thrown;
        }
        for (Trial trial : prepared) {
            trial.gate.open();
        }
        long start = System.nanoTime();
        while (System.nanoTime() - start < FULL_NANOS) {
            LockSupport.parkNanos(FULL_NANOS / 4);
        }
        ballast.release();
    }

    /** Each call is tried again one frame higher until it returns, or throws something other than an overflow. */
    private void actAtEndOfStack(Trial[] prepared) {
        var dive = new Dive();
        for (int index = 0; index < prepared.length; index++) {
            Trial trial = prepared[index];
            acting = trial;
            for (int frames = 0; frames < MOST_FRAMES; frames++) {
                if (dive.act(trial, frames)) {
                    if (!Audit.isShortage(trial.thrown)) {
                        break;
                    }
                    shortages[index] = trial.thrown;
                    trial.reload();
                }
            }
        }
    }

    private void auditAll() throws InterruptedException {
        for (int index = 0; index < trials.length; index++) {
            Trial trial = trials[index];
            Throwable shortage = shortages[index];
            cases.start(new ThreadGroup("audit"), new Cases.Case() {
                @Override
                void run() {
                    audit(trial);
                }

                @Override
                String name() {
                    return trial + (fillsHeap ? ", first in a full heap" : ", first at the end of the stack");
                }

                @Override
                Throwable shortage() {
                    return shortage;
                }
            });
        }
    }

    /** A class whose initializer has failed can never be used again, whether it is Heddle's or the JDK's. */
    private void reportPoisonedClasses() throws IOException {
        for (String line : Files.readAllLines(Path.of(CLASS_LOG))) {
            int end = line.indexOf(" source: ");
            try {
                if (end > 0 && line.lastIndexOf('/', end) < 0) {
                    Class.forName(line.substring(0, end));
                }
            } catch (LinkageError poisoned) {
                cases.report(line.substring(0, end), new AssertionError("The class is left unusable", poisoned), null);
            } catch (ClassNotFoundException madeAtRunTime) {
                // Such a class has no name to be found by.
            }
        }
    }
}
