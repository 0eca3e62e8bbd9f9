package io.heddle.exhaustion;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes a scenario's call at every depth in turn, from the end of the stack upwards, in a JVM that has made it before.
 *
 * <p>Many depths overflow at the same place. Each new place gets a new pool, which is audited straight after, so that
 * no later call can make up for the damage. The depths that only repeat a place share a pool.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes each counter.
public final class StackSearch extends Cases.Case {
    /** A pool may catch an overflow and return, so the search goes on this many frames past the first return. */
    private static final int FRAMES_PAST_A_RETURN = 48;

    private final Kind kind;
    private final Scenario scenario;
    private final int strideOnceReturning;
    private final Dive dive = new Dive();
    private volatile int frames;
    private volatile Throwable overflow;

    private StackSearch(Kind kind, Scenario scenario, int strideOnceReturning) {
        this.kind = kind;
        this.scenario = scenario;
        this.strideOnceReturning = strideOnceReturning;
    }

    /** Takes the kinds, the scenarios, and the step in frames between the depths at which the call returns. */
    public static void main(String[] arguments) throws InterruptedException {
        var cases = new Cases();
        for (Scenario scenario : Scenario.parse(arguments[1])) {
            for (Kind kind : Kind.parse(arguments[0])) {
                if (scenario.appliesTo(kind) && scenario.isOneCall()) {
                    cases.start(
                            new ThreadGroup("search"), new StackSearch(kind, scenario, Integer.parseInt(arguments[2])));
                }
            }
        }
        cases.finish();
    }

    @Override
    void run() {
        var warmUp = new Trial(kind, scenario, false);
        warmUp.act();
        audit(warmUp);
        Set<List<StackTraceElement>> places = new HashSet<>();
        for (int climbedPastReturn = 0; climbedPastReturn < FRAMES_PAST_A_RETURN; ) {
            var trial = new Trial(kind, scenario, false);
            attempt(trial);
            if (trial.thrown == null) {
                climbedPastReturn += strideOnceReturning;
                audit(trial);
                frames = frames + strideOnceReturning;
            } else if (places.add(placeOf(trial.thrown)) || !Audit.isShortage(trial.thrown)) {
                audit(trial);
                frames = frames + 1;
            } else {
                // Leaves the depth at the first that has something new, for the next pool.
                do {
                    frames = frames + 1;
                    trial.reload();
                    attempt(trial);
                } while (Audit.isShortage(trial.thrown) && places.contains(placeOf(trial.thrown)));
                audit(trial);
            }
        }
        if (places.isEmpty()) {
            throw new AssertionError("The call never overflowed");
        }
    }

    private void attempt(Trial trial) {
        while (!dive.act(trial, frames)) {
            frames = frames + 1;
        }
        if (trial.thrown != null) {
            overflow = trial.thrown;
        }
    }

    private static List<StackTraceElement> placeOf(Throwable overflow) {
        List<StackTraceElement> place = new ArrayList<>();
        for (StackTraceElement frame : overflow.getStackTrace()) {
            if (frame.getClassName().equals(Dive.class.getName())) {
                break;
            }
            place.add(frame);
        }
        return place;
    }

    @Override
    String name() {
        return scenario + " on " + kind + ", " + frames + " frames from the end of the stack";
    }

    @Override
    Throwable shortage() {
        return overflow;
    }
}
