package io.heddle;

import io.heddle.internal.sync.Parker;

/**
 * Stands in for {@link Parker#system}, and forwards to the parker of the scenario that is being played.
 *
 * <p>Under Lincheck the real one may always return for no reason, which hides every lost wake-up, and its clock stands
 * still. Replacing it lets the models use the public constructors and builders, and reaches the parks of
 * {@link DeadlockBreaker}, {@link BlockedSubmitters} and {@link BriefLock}, which no constructor does.
 */
final class SystemParker extends Parker {
    private static final SystemParker INSTANCE = install();

    private Parker target = new Parker();

    private SystemParker() {}

    /** Runs a search, whose scenarios may call {@link #forwardTo}. */
    static void whileReplaced(Runnable search) {
        Parker before = INSTANCE.target;
        try {
            search.run();
        } finally {
            INSTANCE.target = before;
        }
    }

    static void forwardTo(Parker parker) {
        INSTANCE.target = parker;
    }

    private static SystemParker install() {
        SystemParker replacement = new SystemParker();
        Parker.system = replacement;
        return replacement;
    }

    @Override
    public long nanoTime() {
        return target.nanoTime();
    }

    @Override
    public void park(Object blocker, long nanos) {
        target.park(blocker, nanos);
    }

    @Override
    public void unpark(Thread thread) {
        target.unpark(thread);
    }

    @Override
    public boolean maySpin() {
        return target.maySpin();
    }
}
