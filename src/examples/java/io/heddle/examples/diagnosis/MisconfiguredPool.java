package io.heddle.examples.diagnosis;

import io.heddle.Finding;
import io.heddle.HeddleExecutor;
import io.heddle.HeddleQueue;
import io.heddle.PoolStats;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * The classic mistake: a pool that looks as if it will grow to 100 threads, and stays at one because its queue never
 * fills. It is diagnosed, and resized as the diagnosis advises, while its callers go on calling.
 */
final class MisconfiguredPool {
    private static final int CORE = 1;
    private static final int MAX = 100;
    private static final int CAPACITY = 100;

    private final Duration watch;
    private final PrintStream out;

    /** The pool is watched for the given time before the change, and again after it. */
    MisconfiguredPool(Duration watch, PrintStream out) {
        this.watch = watch;
        this.out = out;
    }

    @SuppressWarnings("try") // The callers need only be running.
    Recovery play() throws InterruptedException, ExecutionException, TimeoutException {
        out.printf(
                "A pool with core %d, max %d and a queue of %d runs %d ms queries for %d callers...%n%n",
                CORE, MAX, CAPACITY, Callers.QUERY.toMillis(), Callers.COUNT);
        HeddleExecutor pool = new HeddleExecutor(CORE, MAX, 60, TimeUnit.SECONDS, new HeddleQueue<>(CAPACITY));
        pool.setTiming(true);
        try (Callers callers = new Callers(pool)) {
            Recovery.Checkup before = examine("Before", pool);

            out.printf("Calling resize(%d, %d) and allowCoreThreadTimeOut(true), under load...%n%n", MAX, MAX);
            pool.resize(MAX, MAX);
            pool.allowCoreThreadTimeOut(true);

            return new Recovery(before, examine("After", pool));
        } finally {
            pool.shutdownNow();
        }
    }

    private Recovery.Checkup examine(String title, HeddleExecutor pool) throws InterruptedException {
        // The figures should not include the start of the load, or the backlog from before the change.
        Thread.sleep(watch.dividedBy(4).toMillis());
        PoolStats start = pool.stats();
        Thread.sleep(watch.toMillis());
        PoolStats interval = pool.stats().minus(start);
        out.printf("%s: %s%n%n", title, interval);

        List<Finding> findings = pool.diagnose();
        if (findings.isEmpty()) {
            out.printf("The diagnosis finds nothing wrong.%n%n");
        }
        findings.forEach(finding -> out.printf("%s%n%n", finding));
        return new Recovery.Checkup(interval, findings);
    }
}
