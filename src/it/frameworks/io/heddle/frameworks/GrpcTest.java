package io.heddle.frameworks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import io.heddle.HeddleExecutor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GrpcTest extends FrameworkFixture {
    private static final MethodDescriptor<String, String> ECHO = MethodDescriptor.newBuilder(new Text(), new Text())
            .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
            .setFullMethodName("Echo/Echo")
            .build();

    private final Queue<Place> handled = new ConcurrentLinkedQueue<>();
    private final Queue<Place> received = new ConcurrentLinkedQueue<>();
    private final InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private final ServerServiceDefinition service = ServerServiceDefinition.builder("Echo")
            .addMethod(ECHO, ServerCalls.asyncBidiStreamingCall(this::echoTo))
            .build();

    @Test
    void handlersAndClientCallbacksRunOnWorkersAndKeepTheirOrder() throws Exception {
        HeddleExecutor pool =
                stoppedAfterwards(HeddleExecutor.builder("calls").threads(2, 8).build());
        Server server = serve(pool);
        ManagedChannel channel = connect(server);
        List<String> messages =
                IntStream.range(0, 50).mapToObj(Integer::toString).toList();

        List<CompletableFuture<List<String>>> calls = IntStream.range(0, 8)
                .mapToObj(unused -> call(channel, messages))
                .toList();

        for (CompletableFuture<List<String>> call : calls) {
            assertThat(call.get()).isEqualTo(messages);
        }
        assertThat(handled).hasSize(400).allMatch(place -> place.isWorkerOf("calls"));
        assertThat(received).hasSize(400).allMatch(place -> place.isWorkerOf("replies"));

        assertThat(server.shutdown().awaitTermination(10, SECONDS)).isTrue();
        assertThat(pool.isShutdown()).isFalse();
    }

    @Test
    void callerRunsPutsTheHandlerOnTheEventLoop() throws Exception {
        HeddleExecutor pool = stoppedAfterwards(HeddleExecutor.builder("calls")
                .threads(1)
                .queueCapacity(0)
                .whenFull(new CallerRunsPolicy())
                .build());
        occupyWorker(pool);

        assertThat(call(connect(serve(pool)), List.of("hello")).get()).containsExactly("hello");

        assertThat(handled).singleElement().matches(place -> !place.onWorker());
        assertThat(handled.element().threadName()).startsWith("grpc-").contains("worker");
    }

    @Test
    void refusedCallFailsWithAStatusThatDoesNotSayOverload() throws Exception {
        HeddleExecutor pool = stoppedAfterwards(
                HeddleExecutor.builder("calls").threads(1).queueCapacity(0).build());
        occupyWorker(pool);

        CompletableFuture<List<String>> call = call(connect(serve(pool)), List.of("hello"));

        assertThatThrownBy(call::get)
                .extracting(failure -> Status.fromThrowable(failure).getCode())
                .isEqualTo(Status.Code.INTERNAL);
        assertThat(handled).isEmpty();
    }

    private Server serve(HeddleExecutor pool) throws IOException {
        Server server = NettyServerBuilder.forAddress(address)
                .executor(pool)
                .addService(service)
                .build()
                .start();
        afterwards(() -> server.shutdownNow().awaitTermination(10, SECONDS));
        return server;
    }

    private ManagedChannel connect(Server server) {
        ManagedChannel channel = NettyChannelBuilder.forAddress(
                        server.getListenSockets().get(0))
                .usePlaintext()
                .executor(stoppedAfterwards(HeddleExecutor.builder("replies").build()))
                .build();
        afterwards(() -> channel.shutdownNow().awaitTermination(10, SECONDS));
        return channel;
    }

    private StreamObserver<String> echoTo(StreamObserver<String> client) {
        return new StreamObserver<>() {
            @Override
            public void onNext(String message) {
                handled.add(Place.here());
                client.onNext(message);
            }

            @Override
            public void onError(Throwable failure) {
                client.onError(failure);
            }

            @Override
            public void onCompleted() {
                client.onCompleted();
            }
        };
    }

    private CompletableFuture<List<String>> call(ManagedChannel channel, List<String> messages) {
        CompletableFuture<List<String>> result = new CompletableFuture<>();
        List<String> replies = new ArrayList<>();
        StreamObserver<String> requests =
                ClientCalls.asyncBidiStreamingCall(channel.newCall(ECHO, CallOptions.DEFAULT), new StreamObserver<>() {
                    @Override
                    public void onNext(String reply) {
                        received.add(Place.here());
                        replies.add(reply);
                    }

                    @Override
                    public void onError(Throwable failure) {
                        result.completeExceptionally(failure);
                    }

                    @Override
                    public void onCompleted() {
                        result.complete(replies);
                    }
                });
        messages.forEach(requests::onNext);
        requests.onCompleted();
        return result;
    }

    private static final class Text implements MethodDescriptor.Marshaller<String> {
        @Override
        public InputStream stream(String message) {
            return new ByteArrayInputStream(message.getBytes(UTF_8));
        }

        @Override
        public String parse(InputStream stream) {
            try {
                return new String(stream.readAllBytes(), UTF_8);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }
}
