package io.heddle.internal.monitor;

import io.heddle.internal.util.Failures;
import java.lang.System.Logger.Level;

/** Watching a pool can go wrong, and must not then harm a task. */
public final class LostEvents {
    private LostEvents() {}

    /** Logs why an event was not recorded, unless that was for want of memory or stack. It never throws. */
    static void note(Throwable failure) {
        try {
            if (!(failure instanceof VirtualMachineError)) {
                Failures.log(Level.DEBUG, "Heddle could not record an event", failure);
            }
        } catch (Throwable ignored) {
            // The caller has a task in hand, or an exception of its own to throw.
        }
    }
}
