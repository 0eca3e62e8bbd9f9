package io.heddle.examples.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.Optional;
import java.util.OptionalLong;

/** One user's connection. It carries one request at a time, checks the answer and never blocks. */
final class Connection {
    private static final int MAX_RESPONSE_BYTES = 1_024;

    private final SocketChannel channel;
    private final ByteBuffer received = ByteBuffer.allocate(MAX_RESPONSE_BYTES);
    private Request request;
    private long sentAt;

    Connection(SocketChannel channel) {
        this.channel = channel;
    }

    void send(Request next) throws IOException {
        request = next;
        received.clear();
        String text = "GET " + request.path() + " HTTP/1.1\r\nHost: localhost\r\n\r\n";
        sentAt = System.nanoTime();
        // The last request has been answered, so the socket's buffer is empty and takes all of this one.
        channel.write(ByteBuffer.wrap(text.getBytes(US_ASCII)));
    }

    /**
     * Reads what has arrived. If that completes the answer, returns how many nanoseconds the request took.
     *
     * @throws IOException if the answer is wrong, or the server hung up
     */
    OptionalLong receive() throws IOException {
        if (channel.read(received) < 0) {
            throw new EOFException("The server hung up on " + request);
        }
        Optional<Response> response = Response.parse(new String(received.array(), 0, received.position(), US_ASCII));
        if (response.isEmpty()) {
            return OptionalLong.empty();
        }
        if (!response.get().answers(request)) {
            throw new IOException("Wrong answer to " + request + ": " + response.get());
        }
        return OptionalLong.of(System.nanoTime() - sentAt);
    }
}
