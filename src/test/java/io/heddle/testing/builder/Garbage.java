package io.heddle.testing.builder;

import static io.heddle.testing.Waits.eventually;

import java.lang.ref.WeakReference;
import java.util.function.BooleanSupplier;

/** Runs the collector. */
public final class Garbage {
    private Garbage() {}

    public static void collectUntil(String description, BooleanSupplier condition) {
        eventually(description, () -> {
            System.gc();
            return condition.getAsBoolean();
        });
    }

    public static void awaitCollection(WeakReference<?> reference) {
        collectUntil("the object is collected", () -> reference.refersTo(null));
    }

    /** Returns once a collection has certainly taken place. */
    public static void collect() {
        awaitCollection(new WeakReference<>(new Object()));
    }
}
