package io.heddle.testing;

import static io.heddle.testing.Tasks.NOTHING;

/** The ways in which a thread factory can fail to give a pool a running thread. */
public enum FactoryFault {
    RETURNS_NULL,
    THROWS,
    START_THROWS,
    ALREADY_STARTED;

    /** The type of what the pool has thrown at it. */
    public Class<? extends Throwable> thrownType() {
        return switch (this) {
            case RETURNS_NULL -> throw new IllegalStateException("a null thread throws nothing");
            case THROWS -> UnsupportedOperationException.class;
            case START_THROWS -> OutOfMemoryError.class;
            case ALREADY_STARTED -> IllegalThreadStateException.class;
        };
    }

    Thread newThread() {
        return switch (this) {
            case RETURNS_NULL -> null;
            case THROWS -> throw new UnsupportedOperationException("planted: the factory is broken");
            case START_THROWS ->
                new Thread(NOTHING) {
                    @Override
                    public synchronized void start() {
                        throw new OutOfMemoryError("planted: no native thread");
                    }
                };
            case ALREADY_STARTED -> {
                Thread started = new Thread(NOTHING);
                started.start();
                yield started;
            }
        };
    }
}
