package io.heddle.exhaustion;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A group of threads whose allocations can be made to fail. Instrumented code calls {@link #request} at each one. The
 * JDK's classes do so too, so this class is public, is put on the boot class path, and uses no other of the tests.
 *
 * <p>Each trial fails the first allocation that no earlier trial has failed. An allocation is known by its stack and by
 * how often that stack has come up in the trial, since a mere count would skip some when threads interleave differently.
 *
 * <p>Two kinds of allocation never fail:
 *
 * <ul>
 *   <li>Those of the locks inside a {@code LinkedBlockingQueue}. On Java 17 they may throw after an element has gone in
 *       or come out, or lose a waiter, and no pool survives that. The queue's own nodes and its waits do fail, and so
 *       does everything in {@code FutureTask}, {@code Thread} and the locks that Heddle holds.
 *   <li>Those that load, initialize or link a class. They happen once in a JVM, and so cannot be failed in turn.
 *       {@link FirstTime} covers them with a heap that is really full.
 * </ul>
 */
public final class Shortage extends ThreadGroup {
    /** Memory comes back by itself after this long, for a call that waits until it does. */
    private static final long LONGEST_NANOS = 50_000_000;

    /** An instruction that has run this many times the repeats in a trial is in a loop, and is looked at no more. */
    private static final int STACKS_PER_INSTRUCTION = 8;

    private final boolean lasts;
    private final int repeats;
    private final Object lock = new Object();
    private final Set<List<Object>> failed = new HashSet<>();
    private final Map<Object, Integer> seen = new HashMap<>();

    private volatile boolean armed;
    private volatile Thread spared;
    private volatile OutOfMemoryError error;
    private long failedAtNanos;
    private boolean deciding;

    /**
     * Makes a group that is not yet short of anything.
     *
     * @param lasts whether every allocation after the failed one fails too
     * @param repeats how many allocations with the same stack are failed, each in a trial of its own
     */
    public Shortage(boolean lasts, int repeats) {
        super("shortage");
        this.lasts = lasts;
        this.repeats = repeats;
    }

    public static void request(int instruction) {
        Thread thread = Thread.currentThread();
        if (thread.getThreadGroup() instanceof Shortage shortage && shortage.armed && shortage.spared != thread) {
            shortage.decide(instruction);
        }
    }

    public void begin() {
        synchronized (lock) {
            seen.clear();
            error = null;
            spared = null;
            armed = true;
        }
    }

    /** Lets the calling thread allocate again, so that it can watch the others. */
    public void spareCaller() {
        spared = Thread.currentThread();
    }

    public void end() {
        synchronized (lock) {
            armed = false;
        }
    }

    /** Returns what this trial threw, with the stack of the first allocation that failed, or null if none has. */
    public OutOfMemoryError error() {
        return error;
    }

    private void decide(int instruction) {
        synchronized (lock) {
            if (deciding || !armed) {
                return;
            }
            deciding = true;
            try {
                if (error == null ? failsFirst(instruction) : failsAgain()) {
                    // The same one each time, as a JVM does once it has used up those that it keeps ready.
                    throw error;
                }
            } finally {
                deciding = false;
            }
        }
    }

    private boolean failsFirst(int instruction) {
        if (count(instruction) > STACKS_PER_INSTRUCTION * repeats) {
            return false;
        }
        StackTraceElement[] frames = stack();
        List<StackTraceElement> stack = Arrays.asList(frames);
        int repeat = count(List.of(instruction, stack));
        if (repeat > repeats || isExempt(frames) || !failed.add(List.of(instruction, stack, repeat))) {
            return false;
        }
        var first = new OutOfMemoryError("injected");
        first.setStackTrace(frames);
        failedAtNanos = System.nanoTime();
        error = first;
        return true;
    }

    private boolean failsAgain() {
        return lasts && System.nanoTime() - failedAtNanos < LONGEST_NANOS && !isExempt(stack());
    }

    private int count(Object key) {
        int count = seen.getOrDefault(key, 0) + 1;
        seen.put(key, count);
        return count;
    }

    private static StackTraceElement[] stack() {
        StackTraceElement[] frames = new Throwable().getStackTrace();
        int own = 0;
        while (frames[own].getClassName().equals(Shortage.class.getName())) {
            own++;
        }
        return Arrays.copyOfRange(frames, own, frames.length);
    }

    private static boolean isExempt(StackTraceElement[] frames) {
        boolean isInLock = frames[0].getClassName().equals("java.util.concurrent.locks.AbstractQueuedSynchronizer");
        for (StackTraceElement frame : frames) {
            String type = frame.getClassName();
            if (frame.getMethodName().equals("<clinit>")
                    || type.equals("java.lang.ClassLoader")
                    || type.equals("java.lang.invoke.MethodHandleNatives")
                    || type.startsWith("sun.instrument.")
                    || (isInLock && type.equals("java.util.concurrent.LinkedBlockingQueue"))) {
                return true;
            }
        }
        return false;
    }
}
