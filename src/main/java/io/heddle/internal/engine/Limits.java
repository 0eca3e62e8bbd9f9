package io.heddle.internal.engine;

import io.heddle.internal.util.Arguments;
import java.util.concurrent.TimeUnit;

/** How many workers a pool has and how long idle ones stay. Always valid as a whole, and replaced as a whole. */
public record Limits(int core, int maximum, long keepAliveNanos, boolean coreTimesOut) {
    public Limits {
        Arguments.atLeast(0, core, "corePoolSize");
        Arguments.atLeast(1, maximum, "maximumPoolSize");
        if (core > maximum) {
            throw new IllegalArgumentException(
                    "corePoolSize (" + core + ") must not exceed maximumPoolSize (" + maximum + ")");
        }
        if (coreTimesOut && keepAliveNanos == 0) {
            throw new IllegalArgumentException("keepAliveTime must not be 0 while allowCoreThreadTimeOut is true");
        }
    }

    public static Limits of(int core, int maximum, long keepAliveTime, TimeUnit unit) {
        return new Limits(core, maximum, 0, false).withKeepAlive(keepAliveTime, unit);
    }

    public Limits withSizes(int newCore, int newMaximum) {
        return new Limits(newCore, newMaximum, keepAliveNanos, coreTimesOut);
    }

    public Limits withKeepAlive(long time, TimeUnit unit) {
        Arguments.atLeast(0, time, "keepAliveTime");
        return new Limits(core, maximum, Arguments.notNull(unit, "unit").toNanos(time), coreTimesOut);
    }

    public Limits withCoreTimeOut(boolean timesOut) {
        return new Limits(core, maximum, keepAliveNanos, timesOut);
    }

    /** Returns how many workers stay however long they are idle. */
    int permanent() {
        return coreTimesOut ? 0 : core;
    }

    /** Tells whether an idle worker might have to leave sooner than under the previous limits. */
    boolean isStricterThan(Limits previous) {
        return permanent() < previous.permanent()
                || maximum < previous.maximum
                || keepAliveNanos < previous.keepAliveNanos;
    }
}
