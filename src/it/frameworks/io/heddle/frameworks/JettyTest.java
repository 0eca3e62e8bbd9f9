package io.heddle.frameworks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleQueue;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.ExecutorThreadPool;
import org.junit.jupiter.api.Test;

class JettyTest extends FrameworkFixture {
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private final Queue<Place> handled = new ConcurrentLinkedQueue<>();

    @Test
    void growsToServeBlockedRequestsAndStopsWithTheServer() throws Exception {
        HeddleExecutor pool = HeddleExecutor.builder("web")
                .threads(2, 200)
                .queueCapacity(Integer.MAX_VALUE)
                .build();
        ExecutorThreadPool threads = new ExecutorThreadPool(pool);
        threads.setName("jetty");
        Server server = new Server(threads);
        stoppedAfterwards(pool);
        start(server, 16);

        List<CompletableFuture<String>> responses =
                Stream.generate(() -> get(server)).limit(16).toList();

        for (CompletableFuture<String> response : responses) {
            assertThat(response.get()).isEqualTo("served");
        }
        assertThat(handled).hasSize(16).allMatch(place -> place.isWorkerOf("jetty"));
        assertThat(threads.getThreads()).isGreaterThan(16);

        server.stop();
        assertTerminates(pool);
    }

    @Test
    void poolThatQueuesBeforeItGrowsServesNothingUntilItsCoreIsLarger() throws Exception {
        CountDownLatch backlog = new CountDownLatch(1);
        HeddleExecutor pool = stoppedAfterwards(new HeddleExecutor(2, 50, 60, SECONDS, new HeddleQueue<>()) {
            @Override
            public void execute(Runnable task) {
                super.execute(task);
                if (!getQueue().isEmpty()) {
                    backlog.countDown();
                }
            }
        });
        Server server = new Server(new ExecutorThreadPool(pool));
        start(server, 1);

        CompletableFuture<String> response = get(server);
        backlog.await();
        assertThatThrownBy(() -> response.get(300, MILLISECONDS)).isInstanceOf(TimeoutException.class);
        assertThat(pool.getPoolSize()).isEqualTo(2);

        pool.setCorePoolSize(50);
        assertThat(response.get()).isEqualTo("served");
        assertThat(handled).singleElement().matches(Place::onWorker);
    }

    @Test
    void acceptorAndSelectorOfAnIdleServerCountAsStuck() throws Exception {
        CountDownLatch reports = new CountDownLatch(2);
        HeddleExecutor pool = stoppedAfterwards(HeddleExecutor.builder("web")
                .threads(2, 200)
                .queueCapacity(Integer.MAX_VALUE)
                .onStuckTask(Duration.ofMillis(50), task -> reports.countDown())
                .build());

        start(new Server(new ExecutorThreadPool(pool)), 1);

        assertThat(reports.await(10, SECONDS)).isTrue();
    }

    /** Starts with one acceptor and one selector, and answers once so many requests are in the handler together. */
    private void start(Server server, int together) throws Exception {
        CountDownLatch arrivals = new CountDownLatch(together);
        ServerConnector connector = new ServerConnector(server, 1, 1);
        connector.setHost("127.0.0.1");
        server.addConnector(connector);
        server.setHandler(new Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) throws InterruptedException {
                handled.add(Place.here());
                arrivals.countDown();
                Content.Sink.write(response, true, arrivals.await(10, SECONDS) ? "served" : "alone", callback);
                return true;
            }
        });
        afterwards(server::stop);
        server.start();
    }

    private static CompletableFuture<String> get(Server server) {
        return CLIENT.sendAsync(HttpRequest.newBuilder(server.getURI()).build(), BodyHandlers.ofString())
                .thenApply(HttpResponse::body);
    }
}
