package io.heddle.internal.diagnosis;

import io.heddle.internal.util.Text;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Counts how often a pool's workers were seen to wait for each object that serves only one, or a few, at a time. */
final class SharedWaits {
    /** With two workers and one lock, one of them waits nearly always. */
    private static final double LEAST_SHARE = 0.4;

    private static final int HOLDERS_NAMED = 3;

    /**
     * What most of the workers wait for.
     *
     * @param isLock whether one thread at a time holds it; otherwise it is a semaphore, or a queue of connections say
     * @param share how much of their time the workers waited for it, from 0 to 1
     * @param description which it is, where it is waited for and who holds it
     */
    record Bottleneck(boolean isLock, double share, String description) {}

    private static final class Sightings {
        final Map<String, Integer> owners = new TreeMap<>();
        boolean isLock;
        int count;

        @Nullable
        StackTraceElement caller;
    }

    private final Map<String, Sightings> byObject = new HashMap<>();

    static boolean waitsForLock(Thread thread) {
        Object blocker = LockSupport.getBlocker(thread);
        Class<?> type = blocker == null ? null : blocker.getClass().getNestHost();
        return thread.getState() == Thread.State.BLOCKED
                || type == ReentrantLock.class
                || type == ReentrantReadWriteLock.class
                || type == StampedLock.class;
    }

    /** A latch or a future lets everybody through at once, and a bare park stands for a sleep. */
    private static boolean isPassedInTurn(Object blocker) {
        return blocker instanceof Condition
                || blocker.getClass().getNestHost() == Semaphore.class
                || blocker.getClass().getNestHost() == SynchronousQueue.class;
    }

    /** Call this for a worker that is not runnable. */
    void note(Thread thread) {
        Object blocker = LockSupport.getBlocker(thread);
        boolean isLock = waitsForLock(thread);
        if (!isLock && blocker != null && !isPassedInTurn(blocker)) {
            return;
        }
        JvmThreads.Wait wait = JvmThreads.waitOf(thread);
        String object = wait != null ? wait.object() : guessObject(thread, blocker, isLock);
        if (object == null) {
            return;
        }
        Sightings seen = byObject.computeIfAbsent(object, first -> new Sightings());
        seen.count++;
        seen.isLock |= isLock;
        if (wait != null && wait.owner() != null) {
            seen.owners.merge(wait.owner(), 1, Integer::sum);
        }
        if (seen.caller == null && seen.count > 2) {
            seen.caller = callerIfStillWaiting(thread);
        }
    }

    private static @Nullable StackTraceElement callerIfStillWaiting(Thread thread) {
        StackTraceElement[] stack = thread.getStackTrace();
        return thread.getState() == Thread.State.RUNNABLE ? null : Stacks.callerIn(stack);
    }

    /** A monitor is no blocker, so without the JVM's help it is known only by where it is entered. */
    private static @Nullable String guessObject(Thread thread, @Nullable Object blocker, boolean isLock) {
        if (blocker != null) {
            return blocker.getClass().getName() + "@" + Integer.toHexString(System.identityHashCode(blocker));
        }
        StackTraceElement frame = isLock ? callerIfStillWaiting(thread) : null;
        return frame == null ? null : "the monitor in " + frame.getClassName() + "." + frame.getMethodName();
    }

    /** {@code sightings} counts every look at a worker in a task, and {@code threads} are those of the last look. */
    Optional<Bottleneck> bottleneck(int sightings, List<Thread> threads) {
        return byObject.entrySet().stream()
                .max(Comparator.comparingInt(entry -> entry.getValue().count))
                .filter(entry -> entry.getValue().count >= LEAST_SHARE * sightings)
                .map(entry -> describe(entry.getKey(), entry.getValue(), sightings, threads));
    }

    private static Bottleneck describe(String object, Sightings seen, int sightings, List<Thread> threads) {
        String where = seen.caller == null ? "" : ", at " + CreationPlace.describe(seen.caller);
        return new Bottleneck(
                seen.isLock,
                (double) seen.count / sightings,
                object + where + "." + (seen.isLock ? holdersOf(seen, threads) : ""));
    }

    private static String holdersOf(Sightings seen, List<Thread> threads) {
        if (seen.owners.isEmpty()) {
            return threads.stream()
                    .filter(thread -> !waitsForLock(thread) && isInside(seen.caller, thread))
                    .findFirst()
                    .map(thread -> " It is probably held by " + Text.quote(thread.getName())
                            + ", which has got past that place.")
                    .orElse(" The JVM does not say who holds it.");
        }
        return (seen.owners.size() == 1 ? " It is held by " : " It is held in turn by ")
                + seen.owners.keySet().stream()
                        .sorted(Comparator.comparing(seen.owners::get).reversed())
                        .limit(HOLDERS_NAMED)
                        .map(Text::quote)
                        .collect(Collectors.joining(", "))
                + (seen.owners.size() > HOLDERS_NAMED ? " and others." : ".");
    }

    private static boolean isInside(@Nullable StackTraceElement method, Thread thread) {
        return method != null
                && Stacks.ofTask(thread).stream()
                        .anyMatch(frame -> frame.getClassName().equals(method.getClassName())
                                && frame.getMethodName().equals(method.getMethodName()));
    }
}
