package io.heddle.frameworks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import org.junit.jupiter.api.Test;

class CompletableFutureTest extends FrameworkFixture {
    private final HeddleExecutor pool = stoppedAfterwards(
            HeddleExecutor.builder("stages").threads(1).queueCapacity(1).build());

    @Test
    void stagesRunOnWorkers() throws Exception {
        CompletableFuture<String> page =
                CompletableFuture.supplyAsync(this::load, pool).thenApplyAsync(this::render, pool);

        assertThat(page.get()).isEqualTo("loaded on a worker, rendered on a worker");
    }

    @Test
    void delayedStageRunsOnAWorker() throws Exception {
        Executor delayed = CompletableFuture.delayedExecutor(1, MILLISECONDS, pool);

        assertThat(CompletableFuture.supplyAsync(Place::here, delayed).get())
                .matches(place -> place.isWorkerOf("stages"));
    }

    @Test
    void refusalThrowsForAFirstStageAndFailsALaterOne() throws Exception {
        occupyWorker(pool);
        CompletableFuture.supplyAsync(this::load, pool);
        CompletableFuture<String> first = new CompletableFuture<>();
        CompletableFuture<String> later = first.thenApplyAsync(this::render, pool);

        first.complete("loaded");

        assertThatThrownBy(later::get).hasCauseInstanceOf(RejectedExecutionException.class);
        assertThatThrownBy(() -> CompletableFuture.supplyAsync(this::load, pool))
                .isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void stageThatIsDiscardedOrHandedBackIsCancelled() throws Exception {
        pool.setRejectedExecutionHandler(new DiscardPolicy());
        occupyWorker(pool);
        CompletableFuture<String> queued = CompletableFuture.supplyAsync(this::load, pool);
        CompletableFuture<String> discarded = CompletableFuture.supplyAsync(this::load, pool);

        assertThat(pool.shutdownNow()).hasSize(1);

        assertTerminates(pool);
        assertThat(List.of(queued, discarded)).allMatch(CompletableFuture::isCancelled);
    }

    private String load() {
        return "loaded " + where();
    }

    private String render(String data) {
        return data + ", rendered " + where();
    }

    private static String where() {
        return Place.here().isWorkerOf("stages") ? "on a worker" : "elsewhere";
    }
}
