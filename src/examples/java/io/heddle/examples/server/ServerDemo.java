package io.heddle.examples.server;

import io.heddle.HeddleExecutors;
import io.heddle.HeddlePool;
import io.heddle.PoolStats;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;

/**
 * Serves the same pages from Heddle's pools and from the JDK's, puts both under the same load and prints how they did.
 * Then it has a misconfigured pool diagnosed and resized under load. A wrong or missing response, a missed diagnosis or
 * a pool that does not recover ends it with an exception, and so with a non-zero exit status.
 */
public final class ServerDemo {
    private static final int CONNECTIONS = 16;
    private static final int MAX_REQUESTS_PER_CONNECTION = 10_000;
    private static final Duration ROUND = Duration.ofMillis(250);
    private static final int WARM_UP_ROUNDS = 8;
    private static final int MEASURED_ROUNDS = 12;
    private static final Duration WATCH = Duration.ofSeconds(1);

    private ServerDemo() {}

    public static void main(String[] args)
            throws IOException, InterruptedException, ExecutionException, TimeoutException {
        servePages();
        System.out.println();
        Recovery recovery = new MisconfiguredPool(WATCH, System.out).play();
        recovery.check();
        System.out.println(recovery.toTable());
        System.out.println("The pool was diagnosed and recovered, with no restart and no task lost.");
    }

    private static void servePages() throws IOException, InterruptedException, ExecutionException {
        System.out.printf(
                "Serving pages of %d images to %d connections on loopback, for about %d seconds...%n%n",
                Page.IMAGES,
                CONNECTIONS,
                ROUND.multipliedBy(2 * (WARM_UP_ROUNDS + MEASURED_ROUNDS)).toSeconds());

        Load load = new Load(CONNECTIONS, MAX_REQUESTS_PER_CONNECTION, ROUND);
        try (PageServer heddle = new PageServer(HeddleExecutors::newFixedThreadPool);
                PageServer jdk = new PageServer(Executors::newFixedThreadPool)) {
            HeddlePool requests = (HeddlePool) heddle.requestPool();
            HeddlePool images = (HeddlePool) heddle.imagePool();
            requests.setTiming(true);
            images.setTiming(true);
            compare(load, heddle, jdk, WARM_UP_ROUNDS);
            PoolStats warmRequests = requests.stats();
            PoolStats warmImages = images.stats();
            System.out.println(compare(load, heddle, jdk, MEASURED_ROUNDS).toTable());
            System.out.printf("Heddle's requests: %s%n%n", requests.stats().minus(warmRequests));
            System.out.printf("Heddle's images: %s%n%n", images.stats().minus(warmImages));
        }
        System.out.println("Every response was correct, and both servers shut down gracefully.");
    }

    /** The servers take turns to go first, so that drift in the machine's speed favours neither. */
    private static Comparison compare(Load load, PageServer heddle, PageServer jdk, int rounds)
            throws InterruptedException, ExecutionException {
        Timings heddleTimings = Timings.NONE;
        Timings jdkTimings = Timings.NONE;
        for (int round = 0; round < rounds; round += 2) {
            heddleTimings = heddleTimings.plus(load.sendTo(heddle.address()));
            jdkTimings = jdkTimings.plus(load.sendTo(jdk.address()));
            jdkTimings = jdkTimings.plus(load.sendTo(jdk.address()));
            heddleTimings = heddleTimings.plus(load.sendTo(heddle.address()));
        }
        return new Comparison(heddleTimings, jdkTimings);
    }
}
