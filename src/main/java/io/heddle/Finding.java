package io.heddle;

/**
 * Something that {@link HeddlePool#diagnose} found wrong. The texts are for people and may change; programs should use
 * the kind.
 *
 * @param kind what sort of finding it is
 * @param problem what is wrong, in a sentence
 * @param evidence what was measured
 * @param advice the change to make
 */
public record Finding(Kind kind, String problem, String evidence, String advice) {
    /** The sorts of finding. Later releases may add more. */
    public enum Kind {
        /** Tasks wait although the pool is below its maximum size. */
        MAXIMUM_NOT_REACHED,
        /** A queue without bound keeps growing. */
        QUEUE_GROWING,
        /** A task has run for too long. */
        STUCK_TASK,
        /** Every worker waits on a future of the same pool. */
        WAITING_ON_ITSELF,
        /** A periodic task threw, and will not run again. */
        PERIODIC_TASK_DIED,
        /** Tasks wait, and more threads would serve them. */
        TOO_FEW_THREADS,
        /** Far more threads compute than there are processors. */
        TOO_MANY_THREADS,
        /** Tasks are being refused, or are missing their deadlines. */
        REJECTING,
        /** Tasks wait, and none has finished for a long time. */
        STALLED,
        /** Most tasks throw. */
        FAILING,
        /** Tasks wait because the processors are busy, so more threads would not help. */
        CPU_SATURATED,
        /** The workers wait for one lock or shared resource, so more threads would not help. */
        LOCK_CONTENTION,
        /** The workers of several pools wait for each other's queued tasks. */
        WAITING_ON_EACH_OTHER,
        /** A scheduler's timers run late. */
        LATE_TIMERS,
        /** A pool without a useful maximum keeps starting threads, which block. */
        THREAD_EXPLOSION,
        /** The place that created this pool has created many that are idle and not shut down. */
        ABANDONED_POOLS
    }

    /** {@return the problem, the evidence and the advice, each beginning a line} */
    @Override
    public String toString() {
        return String.join(System.lineSeparator(), problem, "  Evidence: " + evidence, "  Change: " + advice);
    }
}
