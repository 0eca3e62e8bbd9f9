package io.heddle.examples.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class PageServerTest {
    private final Load smallLoad = new Load(4, 25, Duration.ofSeconds(20));

    @Test
    void servesEveryPageOfASmallLoadAndThenTerminatesItsPools() throws Exception {
        List<ExecutorService> pools = new ArrayList<>();
        try (PageServer server = new PageServer(threads -> {
            ExecutorService pool = HeddleExecutors.newFixedThreadPool(threads);
            pools.add(pool);
            return pool;
        })) {
            assertThat(server.address().getAddress().isLoopbackAddress()).isTrue();
            assertThat(smallLoad.sendTo(server.address()).requests()).isEqualTo(100);
        }
        assertThat(pools).hasSize(2).allMatch(ExecutorService::isTerminated);
    }

    @Test
    void aLoadEndsWhenItsTimeIsUp() throws Exception {
        try (PageServer server = new PageServer(HeddleExecutors::newFixedThreadPool)) {
            assertThat(new Load(4, 25, Duration.ZERO).sendTo(server.address()).requests())
                    .isEqualTo(4);
        }
    }

    @Test
    void aLoadFailsOnAWrongPage() throws Exception {
        try (PageServer server = new PageServer(PoolWithWrongResults::new)) {
            assertThatThrownBy(() -> smallLoad.sendTo(server.address()))
                    .isInstanceOf(ExecutionException.class)
                    .hasMessageContaining("Wrong content for /pages/0");
        }
    }

    @Test
    void anUnknownPathIsNotFound() throws Exception {
        try (PageServer server = new PageServer(HeddleExecutors::newFixedThreadPool);
                Connection connection = new Connection(server.address())) {
            assertThatThrownBy(() -> connection.get("/pages/first")).hasMessageContaining("404");
        }
    }

    /** Gives every future the result of the first task. */
    private static final class PoolWithWrongResults extends HeddleExecutor {
        private final AtomicReference<Callable<?>> firstTask = new AtomicReference<>();

        PoolWithWrongResults(int threads) {
            super(threads, threads, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
        }

        @Override
        @SuppressWarnings("unchecked") // Every task here returns a string.
        protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
            firstTask.compareAndSet(null, task);
            return super.newTaskFor((Callable<T>) firstTask.get());
        }
    }
}
