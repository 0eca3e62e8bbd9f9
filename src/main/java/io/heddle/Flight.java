package io.heddle;

import java.lang.System.Logger.Level;
import jdk.jfr.FlightRecorder;

/**
 * Tells whether to emit Flight Recorder events. The events are left undefined until then: the module may be missing,
 * and defining one starts the recorder's machinery, which takes a noticeable time.
 */
final class Flight {
    static final boolean AVAILABLE = isVisible();

    private Flight() {}

    /** A container's class loader may hide the recorder even though the runtime has it. */
    private static boolean isVisible() {
        try {
            Class.forName("jdk.jfr.FlightRecorder", false, Flight.class.getClassLoader());
            return true;
        } catch (Throwable absent) {
            return false;
        }
    }

    /** Never throws. Once it has said yes, {@link FlightEvents} is loaded, so that a call to it cannot fail either. */
    static boolean isOn() {
        try {
            return AVAILABLE && FlightRecorder.isInitialized() && FlightEvents.areDefined();
        } catch (Throwable failure) {
            failed(failure);
            return false;
        }
    }

    /** Notes that an event was lost. With no memory or stack left, even that would fail. */
    static void failed(Throwable failure) {
        try {
            if (!(failure instanceof VirtualMachineError)) {
                Failures.log(Level.DEBUG, "Heddle cannot use the Flight Recorder", failure);
            }
        } catch (Throwable ignored) {
            // The caller has a task in hand, or an exception of its own to throw.
        }
    }
}
