package io.heddle.examples.server;

import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorCompletionService;
import java.util.stream.IntStream;

/** Answers a request for a page by fetching its images in parallel and rendering each as it completes. */
final class PageHandler implements HttpHandler {
    private final Executor imagePool;

    PageHandler(Executor imagePool) {
        this.imagePool = imagePool;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        Optional<Page> page = Page.at(exchange.getRequestURI().getPath());
        if (page.isEmpty()) {
            respond(exchange, HTTP_NOT_FOUND, "No such page");
            return;
        }
        try {
            respond(exchange, HTTP_OK, render(page.get()));
        } catch (ExecutionException e) {
            respond(exchange, HTTP_INTERNAL_ERROR, "An image could not be fetched");
        } catch (InterruptedException e) {
            respond(exchange, HTTP_UNAVAILABLE, "The server is stopping");
            Thread.currentThread().interrupt();
        }
    }

    private String render(Page page) throws InterruptedException, ExecutionException {
        CompletionService<String> images = new ExecutorCompletionService<>(imagePool);
        IntStream.range(0, Page.IMAGES).forEach(index -> images.submit(() -> page.fetchImage(index)));

        StringJoiner html = new StringJoiner("\n").add(page.opening());
        for (int i = 0; i < Page.IMAGES; i++) {
            html.add(images.take().get());
        }
        return html.add(page.closing()).toString();
    }

    private static void respond(HttpExchange exchange, int status, String html) throws IOException {
        byte[] body = html.getBytes(UTF_8);
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "text/html; charset=utf-8");
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
