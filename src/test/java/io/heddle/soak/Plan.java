package io.heddle.soak;

import java.util.Set;

/**
 * The configuration of one lifetime. The seed fixes each thread's choices; how the threads interleave is up to them.
 *
 * @param quietRounds how often the running pool is loaded and must then come to rest by itself
 * @param floodSize how many tasks go through the pool before that
 */
record Plan(
        long seed,
        Kind kind,
        boolean fromBuilder,
        int core,
        int maximum,
        int capacity,
        long keepAliveNanos,
        Policy policy,
        Form form,
        Set<Hazard> hazards,
        LanePlan lanes,
        int clients,
        int floodSize,
        int quietRounds,
        Ending ending) {

    /** How tasks go in. */
    enum Form {
        EXECUTE,
        SUBMIT,
        MIXED
    }

    /** What the last round of submitters races. */
    enum Ending {
        SHUTDOWN,
        SHUTDOWN_NOW,
        BOTH,
        DRAIN,
        /** Two threads may then be emptying the queue at once. */
        DRAIN_AND_SHUTDOWN_NOW,
        /** See {@link Enlargement}. */
        ENLARGEMENT
    }

    boolean has(Hazard hazard) {
        return hazards.contains(hazard);
    }

    boolean factoryFails() {
        return has(Hazard.THROWING_FACTORY) || has(Hazard.NULL_FACTORY);
    }

    /** A builder's pool that has no thread and is given none refuses tasks as a full one does. */
    boolean mayBeFull() {
        return kind.isBounded()
                || lanes.has(LanePlan.Option.QUEUE_LIMITS)
                || (fromBuilder && has(Hazard.NULL_FACTORY))
                || (has(Hazard.RESIZES) && kind.hasHeddleQueue())
                || (kind == Kind.CACHED && (has(Hazard.RESIZES) || factoryFails()));
    }
}
