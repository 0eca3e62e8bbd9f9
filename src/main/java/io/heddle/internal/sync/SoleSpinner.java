package io.heddle.internal.sync;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** Lets one of a queue's waiting threads spin at a time. A second would only take a processor from the producer. */
public final class SoleSpinner {
    private final AtomicBoolean isTaken = new AtomicBoolean();
    private final Spinner spinner;

    public SoleSpinner(Parker parker) {
        spinner = new Spinner(parker);
        // The first call in a JVM allocates, which a worker may not be able to.
        isTaken.compareAndSet(false, false);
    }

    /** Does what {@link Spinner#spin} does, or returns false at once if another thread is spinning. */
    public boolean trySpin(BooleanSupplier isReady, long limitNanos) {
        if (!isTaken.compareAndSet(false, true)) {
            return false;
        }
        try {
            spinner.spin(isReady, limitNanos);
            return true;
        } finally {
            isTaken.set(false);
        }
    }
}
