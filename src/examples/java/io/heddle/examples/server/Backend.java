package io.heddle.examples.server;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.US_ASCII;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.util.Optional;

/** Does the work that a request asks for, on a thread of the server's pool. */
final class Backend implements HttpHandler {
    static final int WAIT_MILLIS = 50;

    private final Downstream downstream = new Downstream();

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        Optional<Request> request = Request.at(exchange.getRequestURI().getPath());
        if (request.isEmpty()) {
            respond(exchange, HTTP_NOT_FOUND, "No such page");
            return;
        }
        try {
            respond(exchange, HTTP_OK, Long.toString(answer(request.get())));
        } catch (InterruptedException e) {
            respond(exchange, HTTP_UNAVAILABLE, "The server is stopping");
            Thread.currentThread().interrupt();
        }
    }

    private long answer(Request request) throws InterruptedException {
        return switch (request.phase()) {
            case WAITING -> {
                Thread.sleep(WAIT_MILLIS);
                yield request.number();
            }
            case DOWNSTREAM -> {
                downstream.call();
                yield request.number();
            }
            case COMPUTING -> Computation.slowly(request.number());
        };
    }

    private static void respond(HttpExchange exchange, int status, String text) throws IOException {
        byte[] body = text.getBytes(US_ASCII);
        try (exchange) {
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
