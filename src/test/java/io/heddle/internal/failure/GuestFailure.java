package io.heddle.internal.failure;

/** An exception of an application that will be unloaded. */
@SuppressWarnings("serial")
public final class GuestFailure extends Exception {
    @SuppressWarnings("unused")
    private final Object future;

    public GuestFailure(Object future) {
        super("planted");
        this.future = future;
    }
}
