package io.heddle.internal.monitor;

import jdk.jfr.FlightRecorder;

/**
 * Tells whether to emit Flight Recorder events. The events are not defined until the recorder is running: its module
 * may be missing, and defining an event initializes the recorder, which takes a noticeable time.
 */
public final class Jfr {
    static final boolean AVAILABLE = isVisible();

    private Jfr() {}

    /** A container's class loader may hide the recorder even though the runtime has it. */
    private static boolean isVisible() {
        try {
            Class.forName("jdk.jfr.FlightRecorder", false, Jfr.class.getClassLoader());
            return true;
        } catch (Throwable absent) {
            return false;
        }
    }

    /** Never throws. Once it has said yes, {@link JfrEvents} is loaded, so that a call to it cannot fail either. */
    static boolean isOn() {
        try {
            return AVAILABLE && FlightRecorder.isInitialized() && JfrEvents.areDefined();
        } catch (Throwable failure) {
            LostEvents.note(failure);
            return false;
        }
    }
}
