package io.heddle.examples;

import io.heddle.HeddleExecutor;
import io.heddle.Lane;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Renders pages whose images are slow to fetch. Each page is a task, and fetches a few images at a time on the same pool,
 * as its customer's share allows. It shows each image as soon as those above it have arrived.
 */
public final class PageRenderer {
    static final int DOWNLOADS_PER_PAGE = 4;

    private static final Duration PAGE_DEADLINE = Duration.ofSeconds(30);

    /** Fetches one image. */
    interface Downloader {
        String download(String address) throws IOException, InterruptedException;
    }

    private final Lane lane;
    private final Downloader downloader;

    PageRenderer(Lane lane, Downloader downloader) {
        this.lane = lane;
        this.downloader = downloader;
    }

    /** A failed download, the deadline, or cancelling the future stops the page's other downloads. */
    CompletableFuture<Void> render(String customer, List<String> addresses, Consumer<String> screen) {
        Lane own = lane.tenant(customer);
        return own.deadline(PAGE_DEADLINE).run(() -> {
            try (Stream<String> images = own.map(addresses.stream(), DOWNLOADS_PER_PAGE, downloader::download)) {
                images.forEach(screen);
            }
        });
    }

    public static void main(String[] args) {
        HeddleExecutor pool = HeddleExecutor.builder("pages").threads(8).build();
        var renderer = new PageRenderer(pool.lane(), address -> {
            Thread.sleep(100);
            return "[" + address + "]";
        });
        List<String> addresses = IntStream.rangeClosed(1, 12)
                .mapToObj(number -> "image-" + number)
                .toList();
        renderer.render("acme", addresses, System.out::println).join();
        System.out.println(pool.stats());
        pool.shutdown();
    }
}
