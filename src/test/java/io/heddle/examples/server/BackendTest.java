package io.heddle.examples.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.time.Duration;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class BackendTest {
    @ParameterizedTest
    @EnumSource
    void givesTheAnswersThatUsersExpect(Phase phase) throws Exception {
        try (Server server = new Server(Executors.newFixedThreadPool(2), new Backend());
                Users users = new Users(4, server.address())) {
            users.askUntil(System.nanoTime(), phase);
            assertThatNoException().isThrownBy(() -> users.awaitLastAnswers(Duration.ofSeconds(30)));
        }
    }

    @Test
    void anUnknownPathIsNoRequest() {
        assertThat(Request.at("/WAITING/first")).isEmpty();
        assertThat(Request.at("/OTHER/1")).isEmpty();
    }

    @Test
    void theDownstreamSlowsOnlyBeyondItsCapacity() {
        assertThat(Downstream.millisWith(1)).isEqualTo(4);
        assertThat(Downstream.millisWith(24)).isEqualTo(4);
        assertThat(Downstream.millisWith(96)).isEqualTo(32);
    }
}
