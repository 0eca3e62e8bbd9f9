package io.heddle.soak;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.heddle.soak.Campaign.Progress;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/** Puts together what it takes to understand a fault and to look for it again. */
final class FaultReport {
    private FaultReport() {}

    /** Also stops the lifetime's pool, once it has been described. */
    static AssertionError of(Throwable fault, Goal goal, Progress progress) {
        String stacks = stacks();
        String pool = progress.lifetime() == null ? "The pool was never made" : describeAndStop(progress.lifetime());
        String where = "in lifetime " + progress.lifetimes() + " of " + goal + "\n" + progress.plan();
        return new AssertionError(fault.getMessage() + "\n" + where + "\n" + pool + stacks, fault);
    }

    /** On another thread, since a deadlocked pool may never answer. */
    private static String describeAndStop(Lifetime lifetime) {
        var description = new FutureTask<>(lifetime::describe);
        var examiner = new Thread(() -> {
            description.run();
            lifetime.abandon();
        });
        new Faults().watch(examiner).start();
        try {
            return description.get(5, SECONDS);
        } catch (ExecutionException | TimeoutException | InterruptedException noAnswer) {
            return "The pool cannot describe itself: " + noAnswer;
        }
    }

    private static String stacks() {
        var stacks = new StringBuilder();
        Thread.getAllStackTraces().forEach((thread, frames) -> {
            if (thread.getName().startsWith("soak-")) {
                stacks.append("\n\n").append(thread.getName()).append(' ').append(thread.getState());
                for (StackTraceElement frame : frames) {
                    stacks.append("\n    ").append(frame);
                }
            }
        });
        return stacks.toString();
    }
}
