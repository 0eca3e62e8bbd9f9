package io.heddle.examples.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ResponseTest {
    @Test
    void isCompleteOnlyWithItsLastByte() {
        String whole = "HTTP/1.1 200 OK\r\nContent-length: 2\r\n\r\n42";

        for (int length = 0; length < whole.length(); length++) {
            assertThat(Response.parse(whole.substring(0, length))).isEmpty();
        }
        assertThat(Response.parse(whole)).contains(new Response("HTTP/1.1 200 OK", "42"));
    }
}
