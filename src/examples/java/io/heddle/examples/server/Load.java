package io.heddle.examples.server;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A load bounded in both count and time. Each connection has a thread that asks for a page, checks it and only then
 * asks for the next, so the latencies are those of a fixed number of users, not of a fixed rate of arrivals.
 */
final class Load {
    private static final int PAGES_PER_CONNECTION = 32;

    private final int connections;
    private final int maxRequestsPerConnection;
    private final Duration maxDuration;

    Load(int connections, int maxRequestsPerConnection, Duration maxDuration) {
        this.connections = connections;
        this.maxRequestsPerConnection = maxRequestsPerConnection;
        this.maxDuration = maxDuration;
    }

    /** @throws ExecutionException if a response is wrong or does not come */
    Timings sendTo(InetSocketAddress server) throws InterruptedException, ExecutionException {
        long start = System.nanoTime();
        long deadline = start + maxDuration.toNanos();
        List<Callable<LongStream>> users = IntStream.range(0, connections)
                .<Callable<LongStream>>mapToObj(user -> () -> browse(server, pagesOf(user), deadline))
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(connections);
        try {
            List<Future<LongStream>> results = threads.invokeAll(users);
            long elapsedNanos = System.nanoTime() - start;
            LongStream.Builder latencies = LongStream.builder();
            for (Future<LongStream> result : results) {
                result.get().forEach(latencies);
            }
            return new Timings(latencies.build(), elapsedNanos);
        } finally {
            threads.shutdownNow();
        }
    }

    /** No two users ask for the same page, so a response that reaches the wrong one fails its check. */
    private static List<PageChecker> pagesOf(int user) {
        return IntStream.range(user * PAGES_PER_CONNECTION, (user + 1) * PAGES_PER_CONNECTION)
                .mapToObj(number -> new PageChecker(new Page(number)))
                .toList();
    }

    /** Returns the latency of each request, in nanoseconds. There is always at least one. */
    private LongStream browse(InetSocketAddress server, List<PageChecker> pages, long deadline) throws IOException {
        LongStream.Builder latencies = LongStream.builder();
        try (Connection connection = new Connection(server)) {
            int requests = 0;
            do {
                PageChecker page = pages.get(requests++ % pages.size());
                long sent = System.nanoTime();
                String html = connection.get(page.path());
                latencies.add(System.nanoTime() - sent);
                page.check(html);
            } while (requests < maxRequestsPerConnection && System.nanoTime() - deadline < 0);
        }
        return latencies.build();
    }
}
