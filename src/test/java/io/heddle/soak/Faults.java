package io.heddle.soak;

import java.util.concurrent.atomic.AtomicReference;

/** Carries the first fault from whichever thread sees it to the one that reports it. */
final class Faults {
    private final AtomicReference<AssertionError> first = new AtomicReference<>();

    void add(String description) {
        first.compareAndSet(null, new AssertionError(description));
    }

    void add(Throwable escaped) {
        first.compareAndSet(
                null,
                escaped instanceof AssertionError fault
                        ? fault
                        : new AssertionError("An exception escaped: " + escaped, escaped));
    }

    /** For the places where a pool reports failures that have no caller. */
    void addUnlessInjected(Throwable reported) {
        if (InjectedFailure.behind(reported) == null) {
            add(reported);
        }
        for (Throwable suppressed : reported.getSuppressed()) {
            addUnlessInjected(suppressed);
        }
    }

    /** Makes the thread one whose uncaught exceptions are seen, and that cannot keep a failed soak from exiting. */
    Thread watch(Thread thread) {
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((failed, failure) -> addUnlessInjected(failure));
        return thread;
    }

    void throwFirst() {
        AssertionError fault = first.get();
        if (fault != null) {
            throw fault;
        }
    }
}
