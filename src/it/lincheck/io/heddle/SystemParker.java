package io.heddle;

import java.lang.reflect.Field;

/**
 * Stands in for {@link Parker#SYSTEM}, and forwards to the parker of the scenario that is being played.
 *
 * <p>Under Lincheck the real one may always return for no reason, which hides every lost wake-up, and its clock stands
 * still. Replacing the constant lets the models use the public constructors and builders, and reaches the parks of
 * {@link Deadlocks}, {@link Vacancies} and {@link BriefLock}, which no constructor does.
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

    /** Nothing else can write a constant. Lincheck rewrites each class that it checks, so none keeps the old value. */
    private static SystemParker install() {
        SystemParker replacement = new SystemParker();
        try {
            Class<?> type = Class.forName("sun.misc.Unsafe");
            Field instance = type.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            Object unsafe = instance.get(null);
            Field constant = Parker.class.getDeclaredField("SYSTEM");
            Object base = type.getMethod("staticFieldBase", Field.class).invoke(unsafe, constant);
            Object offset = type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, constant);
            type.getMethod("putObjectVolatile", Object.class, long.class, Object.class)
                    .invoke(unsafe, base, offset, replacement);
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError("Cannot replace Parker.SYSTEM", failure);
        }
        return replacement;
    }

    @Override
    long nanoTime() {
        return target.nanoTime();
    }

    @Override
    void park(Object blocker, long nanos) {
        target.park(blocker, nanos);
    }

    @Override
    void unpark(Thread thread) {
        target.unpark(thread);
    }

    @Override
    boolean maySpin() {
        return target.maySpin();
    }
}
