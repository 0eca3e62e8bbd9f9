package io.heddle.jmh;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

/** Fails a benchmark whose executor does not end. */
final class Termination {
    private Termination() {}

    static void await(ExecutorService executor) throws InterruptedException {
        if (!executor.awaitTermination(10, TimeUnit.SECONDS)) {
            throw new IllegalStateException(executor + " did not terminate");
        }
    }
}
