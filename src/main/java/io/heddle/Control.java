package io.heddle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The control word: a pool's run state and its worker count, which change together or not at all. That is what makes
 * "add a worker only while running" and "terminate only with no workers" single steps.
 *
 * <p>The state only moves forward:
 *
 * <pre>
 * RUNNING --shutDown--&gt; SHUTDOWN --stop--&gt; STOP --tryTidy--&gt; TIDYING --terminate--&gt; TERMINATED
 *    '-------------stop------|--------------^                   ^
 *                            '-------------tryTidy--------------'
 * </pre>
 *
 * The count is of places, not of threads. A place is reserved before its thread is made, and stays reserved while a
 * thread that failed is replaced.
 */
final class Control {
    enum State {
        /** Accepts tasks. */
        RUNNING,
        /** Runs the backlog, and accepts nothing new. */
        SHUTDOWN,
        /** Interrupts running tasks, and starts no queued one. */
        STOP,
        /** Has no workers, and is running the {@code terminated} hook. */
        TIDYING,
        TERMINATED
    }

    private static final VarHandle WORD = Handles.field(MethodHandles.lookup(), "word", long.class);
    private static final long FIRST_SHUT_DOWN = pack(State.SHUTDOWN, 0);
    private static final long FIRST_STOPPED = pack(State.STOP, 0);

    /** The state's ordinal is in the high half, and the count in the low half. */
    private volatile long word = pack(State.RUNNING, 0);

    int workerCount() {
        return countOf(word);
    }

    boolean isRunning() {
        return word < FIRST_SHUT_DOWN;
    }

    boolean isStopped() {
        return word >= FIRST_STOPPED;
    }

    boolean isRunningWithAtMost(int workers) {
        return word <= workers;
    }

    boolean hasReached(State state) {
        return hasReached(word, state);
    }

    /** Reserves a place if there are fewer than {@code limit} and the pool has not reached {@code closedFrom}. */
    boolean tryReserveWorker(int limit, State closedFrom) {
        while (true) {
            long current = word;
            if (countOf(current) >= limit || hasReached(current, closedFrom)) {
                return false;
            }
            if (WORD.compareAndSet(this, current, current + 1)) {
                return true;
            }
        }
    }

    void releaseWorker() {
        WORD.getAndAdd(this, -1L);
    }

    void shutDown() {
        advanceTo(State.SHUTDOWN);
    }

    void stop() {
        advanceTo(State.STOP);
    }

    /** Moves a pool that is shut down and has no workers to {@code TIDYING}. Only one call ever succeeds. */
    boolean tryTidy() {
        long tidying = pack(State.TIDYING, 0);
        return WORD.compareAndSet(this, FIRST_SHUT_DOWN, tidying) || WORD.compareAndSet(this, FIRST_STOPPED, tidying);
    }

    void terminate() {
        advanceTo(State.TERMINATED);
    }

    private void advanceTo(State state) {
        long current = word;
        while (!hasReached(current, state) && !WORD.compareAndSet(this, current, pack(state, countOf(current)))) {
            current = word;
        }
    }

    @SuppressWarnings("EnumOrdinal") // The order of the states is their meaning.
    private static long pack(State state, int count) {
        return (long) state.ordinal() << Integer.SIZE | count;
    }

    private static int countOf(long word) {
        return (int) word;
    }

    private static boolean hasReached(long word, State state) {
        return word >= pack(state, 0);
    }
}
