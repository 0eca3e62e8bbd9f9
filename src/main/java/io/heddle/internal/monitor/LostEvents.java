package io.heddle.internal.monitor;

import io.heddle.internal.util.Failures;
import io.heddle.internal.util.MemoryShortage;
import java.lang.System.Logger.Level;

/** Absorbs failures in monitoring, which must never harm a task. */
public final class LostEvents {
    private LostEvents() {}

    /** Logs why an event was not recorded, unless that was for want of memory or stack. It never throws. */
    static void note(Throwable failure) {
        try {
            if (failure instanceof OutOfMemoryError) {
                MemoryShortage.ranOut();
            } else if (!(failure instanceof VirtualMachineError)) {
                Failures.log(Level.DEBUG, "Heddle could not record an event", failure);
            }
        } catch (Throwable ignored) {
            // Throwing could lose a task that the caller has taken, or hide the caller's own exception.
        }
    }
}
