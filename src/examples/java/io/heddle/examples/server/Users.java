package io.heddle.examples.server;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/**
 * The load. Each user asks again as soon as it has its answer, so the latencies are those of a fixed number of users,
 * not of a fixed rate of arrivals.
 *
 * <p>The load shares the processors with the server, and a thread for each user would drown the difference between two
 * pools. So the calling thread plays all of them, through a selector.
 */
final class Users implements Closeable {
    /** A safety limit, several times what the demo can reach. */
    private static final int MAX_REQUESTS = 1_000_000;

    private final Selector selector = Selector.open();
    private final List<SocketChannel> channels = new ArrayList<>();
    private final Queue<Connection> idle = new ArrayDeque<>();
    private int requests;

    Users(int count, InetSocketAddress server) throws IOException {
        try {
            for (int i = 0; i < count; i++) {
                connect(server);
            }
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    private void connect(InetSocketAddress server) throws IOException {
        SocketChannel channel = SocketChannel.open(server);
        channels.add(channel);
        Connection connection = new Connection(channel);
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, connection);
        idle.add(connection);
    }

    /** Keeps asking until the given {@link System#nanoTime}. Requests that are then under way count in the next call. */
    Timings askUntil(long end, Phase phase) throws IOException {
        long start = System.nanoTime();
        LongStream.Builder latencies = LongStream.builder();
        do {
            while (!idle.isEmpty() && requests < MAX_REQUESTS) {
                idle.remove().send(new Request(phase, ++requests));
            }
            receive(end, latencies);
        } while (System.nanoTime() - end < 0);
        return new Timings(latencies.build(), System.nanoTime() - start);
    }

    /** Waits for the requests under way, and throws if one is not answered. */
    void awaitLastAnswers(Duration patience) throws IOException {
        long end = System.nanoTime() + patience.toNanos();
        while (idle.size() < channels.size()) {
            if (System.nanoTime() - end >= 0) {
                throw new IOException("Requests with no answer: " + (channels.size() - idle.size()));
            }
            receive(end, latency -> {});
        }
    }

    private void receive(long end, LongConsumer latencies) throws IOException {
        // To a selector, a time limit of zero means none.
        selector.select(Math.max(1, NANOSECONDS.toMillis(end - System.nanoTime())));
        for (SelectionKey key : selector.selectedKeys()) {
            Connection connection = (Connection) key.attachment();
            connection.receive().ifPresent(latency -> {
                latencies.accept(latency);
                idle.add(connection);
            });
        }
        selector.selectedKeys().clear();
    }

    @Override
    public void close() throws IOException {
        selector.close();
        for (SocketChannel channel : channels) {
            channel.close();
        }
    }
}
