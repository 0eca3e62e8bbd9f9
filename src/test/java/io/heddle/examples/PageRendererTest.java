package io.heddle.examples;

import static io.heddle.testing.Waits.PATIENCE;
import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.Gate;
import io.heddle.testing.builder.BuilderFixture;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class PageRendererTest extends BuilderFixture {
    private static final List<String> ADDRESSES = List.of("a", "b", "c", "d", "e", "f", "g", "h");

    private final List<String> shown = new CopyOnWriteArrayList<>();

    @Test
    void imagesAreFetchedTogetherAndShownInOrder() {
        var together = new CountDownLatch(PageRenderer.DOWNLOADS_PER_PAGE);
        var renderer = new PageRenderer(pool(options -> options.threads(8)).lane(), address -> {
            together.countDown();
            together.await();
            return "image " + address;
        });

        resultOf(renderer.render("acme", ADDRESSES, shown::add));

        assertThat(shown)
                .isEqualTo(ADDRESSES.stream().map(address -> "image " + address).toList());
    }

    @Test
    void cancellingAPageStopsItsDownloads() throws InterruptedException {
        var pool = pool(options -> options.threads(8));
        Gate gate = cleanup.gate();
        var renderer = new PageRenderer(pool.lane(), address -> {
            gate.run();
            return address;
        });
        CompletableFuture<Void> page = renderer.render("acme", ADDRESSES, shown::add);
        gate.awaitArrivals(PageRenderer.DOWNLOADS_PER_PAGE);

        page.cancel(true);

        assertThat(pool.awaitIdle(PATIENCE)).isTrue();
        assertThat(shown).isEmpty();
    }
}
