package io.heddle;

import jdk.jfr.FlightRecorder;

/**
 * Tells whether to emit Flight Recorder events. The event classes are left unloaded until then: the module may be
 * missing, and loading one starts the recorder's machinery, which takes a noticeable time.
 */
final class Flight {
    static final boolean AVAILABLE = ModuleLayer.boot().findModule("jdk.jfr").isPresent();

    private Flight() {}

    static boolean isOn() {
        return AVAILABLE && FlightRecorder.isInitialized();
    }
}
