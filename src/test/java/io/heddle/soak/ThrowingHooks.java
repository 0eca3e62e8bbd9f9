package io.heddle.soak;

import io.heddle.soak.InjectedFailure.Source;
import java.util.concurrent.atomic.AtomicInteger;

/** The hooks of a subclass, which throw now and then and count their calls. */
final class ThrowingHooks {
    private static final int CALLS_FOR_EACH_SKIP = 11;
    private static final int CALLS_FOR_EACH_FAILURE_AFTER = 17;

    private final Ledger ledger;
    private final AtomicInteger callsBefore = new AtomicInteger();
    private final AtomicInteger callsAfter = new AtomicInteger();
    private final AtomicInteger terminations = new AtomicInteger();

    ThrowingHooks(Ledger ledger) {
        this.ledger = ledger;
    }

    void beforeExecute(Runnable element) {
        Task task = ledger.find(element);
        if (callsBefore.incrementAndGet() % CALLS_FOR_EACH_SKIP == 0 && task != null) {
            task.meet(Fate.SKIPPED);
            throw new InjectedFailure(Source.HOOK);
        }
    }

    void afterExecute() {
        if (callsAfter.incrementAndGet() % CALLS_FOR_EACH_FAILURE_AFTER == 0) {
            throw new InjectedFailure(Source.HOOK);
        }
    }

    void terminated() {
        terminations.incrementAndGet();
    }

    void checkCalls(long completed) {
        if (callsBefore.get() != completed || terminations.get() != 1) {
            throw new AssertionError("beforeExecute ran " + callsBefore + " times for " + completed
                    + " completed tasks, and terminated ran " + terminations + " times");
        }
    }
}
