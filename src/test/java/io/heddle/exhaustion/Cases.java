package io.heddle.exhaustion;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs a child JVM's cases, and prints their faults. Each case has a thread, so that a call which hangs is reported,
 * and stops at its first fault. The next starts once it is over or slow, so that the waits of failing cases overlap.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes each counter.
final class Cases {
    /** Small enough to overflow quickly. The JVM rounds it up to its own least size. */
    private static final long STACK_BYTES = 160 * 1024;

    private static final long HEAD_START_MILLIS = 100;
    private static final int MOST_FRAMES = 12;

    private final List<Case> started = new ArrayList<>();
    private final AtomicInteger faults = new AtomicInteger();
    private final AtomicInteger trials = new AtomicInteger();
    private volatile Throwable unexpected;

    Cases() {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            if (!Audit.isShortage(failure)) {
                unexpected = failure;
            }
        });
    }

    abstract static class Case {
        private Thread thread;
        private volatile long progressNanos = System.nanoTime();
        private volatile int audits;

        abstract void run();

        /** Names the scenario. */
        abstract String name();

        /** Returns the error that the pool was last put through, or null if it is not known. */
        abstract Throwable shortage();

        final void audit(Trial trial) {
            progressNanos = System.nanoTime();
            Audit.check(trial);
            audits = audits + 1;
        }
    }

    void start(ThreadGroup group, Case next) throws InterruptedException {
        Runnable body = () -> {
            try {
                next.run();
            } catch (Throwable fault) {
                report(next.name(), fault, next.shortage());
            }
        };
        next.thread = new Thread(group, body, "case", STACK_BYTES);
        started.add(next);
        next.thread.start();
        next.thread.join(HEAD_START_MILLIS);
    }

    /** Waits for the cases, and ends the JVM, since a pool that has failed may never let its threads go. */
    void finish() throws InterruptedException {
        for (Case each : started) {
            while (each.thread.isAlive() && System.nanoTime() - each.progressNanos < 2 * Patience.LIMIT_NANOS) {
                NANOSECONDS.timedJoin(each.thread, Patience.LIMIT_NANOS / 10);
            }
            if (each.thread.isAlive()) {
                report(each.name(), hang(each.thread), each.shortage());
            }
            trials.addAndGet(each.audits);
        }
        if (unexpected != null) {
            report("A thread", unexpected, null);
        }
        System.out.println(started.size() + " cases, " + trials + " trials passed, " + faults + " faults");
        Runtime.getRuntime().halt(faults.get() == 0 && trials.get() > 0 ? 0 : 1);
    }

    static Throwable hang(Thread thread) {
        var where = new Throwable("waiting");
        where.setStackTrace(thread.getStackTrace());
        return new AssertionError("A call never returned", where);
    }

    void report(String name, Throwable fault, Throwable shortage) {
        faults.incrementAndGet();
        var text = new StringBuilder("FAULT ").append(name).append(": ");
        boolean isComplaint = fault instanceof AssertionError;
        text.append(isComplaint ? fault.getMessage() : "An exception escaped");
        describe(shortage, text);
        describe(isComplaint ? fault.getCause() : fault, text);
        System.out.println(text);
    }

    private static void describe(Throwable failure, StringBuilder text) {
        if (failure != null) {
            text.append("\n  ").append(failure);
            StackTraceElement[] frames = failure.getStackTrace();
            for (int index = 0; index < Math.min(frames.length, MOST_FRAMES); index++) {
                text.append("\n    at ").append(frames[index]);
            }
            describe(failure.getCause(), text);
        }
    }
}
