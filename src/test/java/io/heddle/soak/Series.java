package io.heddle.soak;

import io.heddle.soak.InjectedFailure.Source;
import java.util.concurrent.atomic.AtomicBoolean;

/** The body of a periodic task, which ends the series by throwing. A run that is never repeated leaves it stranded. */
final class Series implements Runnable {
    private final AtomicBoolean running = new AtomicBoolean();
    private int runsLeft;

    Series(int runs) {
        runsLeft = runs;
    }

    @Override
    public void run() {
        if (running.getAndSet(true)) {
            throw new AssertionError("Doubled: a periodic task overlapped itself, or ran after it had thrown");
        }
        if (--runsLeft == 0) {
            throw new InjectedFailure(Source.TASK);
        }
        running.set(false);
    }
}
