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
        /** Tasks wait while the threads are mostly blocked. */
        TOO_FEW_THREADS,
        /** Far more threads compute than there are processors. */
        TOO_MANY_THREADS
    }

    /** {@return the problem, the evidence and the advice, each beginning a line} */
    @Override
    public String toString() {
        return String.join(System.lineSeparator(), problem, "  Evidence: " + evidence, "  Change: " + advice);
    }
}
