package io.heddle;

import jdk.jfr.FlightRecorder;

/**
 * Tells whether to emit Flight Recorder events. The event classes are left unloaded until then: the module may be
 * missing, and loading one starts the recorder's machinery, which takes a noticeable time.
 */
final class Flight {
    static final boolean AVAILABLE = isVisible();

    private Flight() {}

    /** A container's class loader may hide the recorder even though the runtime has it. */
    private static boolean isVisible() {
        try {
            Class.forName("jdk.jfr.FlightRecorder", false, Flight.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }

    static boolean isOn() {
        return AVAILABLE && FlightRecorder.isInitialized();
    }
}
