package io.heddle.examples;

import io.heddle.HeddleScheduledExecutor;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/**
 * Gives each of many requests a timeout, as a server does. Nearly all are answered, which cancels the timeout; the few
 * that never are time out. Counts that do not add up end it with an exception, and so with a non-zero exit status.
 */
public final class RequestTimeouts {
    private static final int UNANSWERED_ONE_IN = 10_000;
    private static final int REQUESTS_IN_FLIGHT = 1_000;
    private static final long PROGRESS_MILLIS = 250;

    /** How long after its timeout a request may stay open before it counts as lost. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    private final ScheduledThreadPoolExecutor scheduler;
    private final Duration timeout;
    private final PrintStream out;
    private final LongAdder answered = new LongAdder();
    private final LongAdder timedOut = new LongAdder();
    private final Semaphore closed = new Semaphore(0);

    RequestTimeouts(ScheduledThreadPoolExecutor scheduler, Duration timeout, PrintStream out) {
        this.scheduler = scheduler;
        this.timeout = timeout;
        this.out = out;
    }

    public static void main(String[] args) throws InterruptedException {
        ScheduledThreadPoolExecutor scheduler = new HeddleScheduledExecutor(1);
        scheduler.setRemoveOnCancelPolicy(true);
        try {
            new RequestTimeouts(scheduler, Duration.ofSeconds(1), System.out).run(2_000_000);
        } finally {
            scheduler.shutdownNow();
        }
    }

    void run(int requests) throws InterruptedException {
        out.printf("Serving %,d requests, each with a timeout of %,d ms...%n", requests, timeout.toMillis());
        Future<?> progress =
                scheduler.scheduleAtFixedRate(this::printProgress, 0, PROGRESS_MILLIS, TimeUnit.MILLISECONDS);
        int unanswered = serve(requests);
        if (!closed.tryAcquire(requests, timeout.plus(GRACE).toMillis(), TimeUnit.MILLISECONDS)) {
            throw new IllegalStateException("Requests left open: " + (requests - closed.availablePermits()));
        }
        progress.cancel(false);
        awaitIdleWorker();

        require("Timeouts that fired", timedOut.sum(), unanswered);
        require("Timers left in the queue", scheduler.getQueue().size(), 0);
        out.printf(
                "%,d requests were answered and %,d timed out. No timer is left in the queue.%n",
                answered.sum(), timedOut.sum());
    }

    /** Opens requests a wave at a time and answers nearly all of each wave. Returns how many got no answer in time. */
    private int serve(int requests) {
        int unanswered = 0;
        for (int first = 0; first < requests; first += REQUESTS_IN_FLIGHT) {
            List<CompletableFuture<String>> wave = Stream.generate(this::openRequest)
                    .limit(Math.min(REQUESTS_IN_FLIGHT, requests - first))
                    .toList();
            for (int i = 0; i < wave.size(); i++) {
                boolean ignored = (first + i) % UNANSWERED_ONE_IN == 0;
                if (ignored || !wave.get(i).complete("200 OK")) {
                    unanswered++;
                }
            }
        }
        return unanswered;
    }

    /** The answer and the timeout race to complete the response, and whichever comes second has no effect. */
    private CompletableFuture<String> openRequest() {
        CompletableFuture<String> response = new CompletableFuture<>();
        Future<?> timer = scheduler.schedule(
                () -> response.completeExceptionally(new TimeoutException()), timeout.toNanos(), TimeUnit.NANOSECONDS);
        response.whenComplete((answer, failure) -> {
            timer.cancel(false);
            (failure == null ? answered : timedOut).increment();
            closed.release();
        });
        return response;
    }

    private void printProgress() {
        out.printf(
                "%,11d answered %,7d timed out %,7d pending%n",
                answered.sum(), timedOut.sum(), scheduler.getQueue().size());
    }

    /** Lets a progress line that is being printed come before the summary. */
    private void awaitIdleWorker() {
        CompletableFuture.runAsync(() -> {}, scheduler).join();
    }

    private static void require(String what, long actual, long expected) {
        if (actual != expected) {
            throw new IllegalStateException(what + ": " + actual + ", but expected " + expected);
        }
    }
}
