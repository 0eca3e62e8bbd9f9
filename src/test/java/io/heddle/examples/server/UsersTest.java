package io.heddle.examples.server;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class UsersTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @ParameterizedTest
    @EnumSource
    void anotherRequestsAnswerFailsTheLoad(Phase phase) {
        String answer = new Request(phase, 2).expectedAnswer();

        assertThatIOException()
                .isThrownBy(() -> askOnce(phase, answering(200, answer), PATIENCE))
                .withMessageContaining("Wrong answer");
    }

    @Test
    void anErrorStatusFailsTheLoad() {
        String answer = new Request(Phase.WAITING, 1).expectedAnswer();

        assertThatIOException()
                .isThrownBy(() -> askOnce(Phase.WAITING, answering(500, answer), PATIENCE))
                .withMessageContaining("HTTP/1.1 500");
    }

    @Test
    void aMissingAnswerFailsTheLoad() {
        assertThatIOException()
                .isThrownBy(() -> askOnce(Phase.WAITING, exchange -> {}, Duration.ZERO))
                .withMessage("Requests with no answer: 1");
    }

    @Test
    void aServerThatHangsUpFailsTheLoad() {
        assertThatIOException()
                .isThrownBy(() -> askOnce(Phase.WAITING, HttpExchange::close, PATIENCE))
                .withMessageContaining("hung up");
    }

    private static void askOnce(Phase phase, HttpHandler handler, Duration patience) throws IOException {
        try (Server server = new Server(Executors.newSingleThreadExecutor(), handler);
                Users users = new Users(1, server.address())) {
            users.askUntil(System.nanoTime(), phase);
            users.awaitLastAnswers(patience);
        }
    }

    private static HttpHandler answering(int status, String body) {
        return exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(status, body.length());
                exchange.getResponseBody().write(body.getBytes(US_ASCII));
            }
        };
    }
}
