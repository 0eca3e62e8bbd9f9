package example;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import okhttp3.Call;
import okhttp3.Callback;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.WebSocket;
import okhttp3.WebSocketListener;
import okhttp3.mockwebserver.Dispatcher;
import okhttp3.mockwebserver.MockResponse;
import okhttp3.mockwebserver.MockWebServer;
import okhttp3.mockwebserver.RecordedRequest;
import okhttp3.mockwebserver.SocketPolicy;

/** OkHttp's client against its own server, on loopback: many calls at once, one that is cancelled, and a web socket. */
public final class OkHttpCalls {
    public static final int CALLS = 500;

    private OkHttpCalls() {}

    public static void main(String[] arguments) throws Exception {
        var client = new OkHttpClient.Builder().proxy(Proxy.NO_PROXY).build();
        List<CompletableFuture<String>> answers = new ArrayList<>();
        try (var server = new MockWebServer()) {
            server.setDispatcher(new Pages());
            server.start(InetAddress.getLoopbackAddress(), 0);
            for (int call = 0; call < CALLS; call++) {
                answers.add(answerTo(client.newCall(request(server, "/" + call))));
            }
            Call silent = client.newCall(request(server, "/silent"));
            answers.add(answerTo(silent));
            silent.cancel();
            answers.add(echo(client, request(server, "/socket")));
            Files.write(
                    Path.of(arguments[0]),
                    answers.stream().map(CompletableFuture::join).toList());
        } finally {
            client.dispatcher().executorService().shutdown();
        }
    }

    private static Request request(MockWebServer server, String path) {
        return new Request.Builder().url(server.url(path)).build();
    }

    private static CompletableFuture<String> answerTo(Call call) {
        var answer = new CompletableFuture<String>();
        call.enqueue(new Callback() {
            @Override
            public void onResponse(Call answered, Response response) throws IOException {
                answer.complete(response.code() + " " + response.body().string());
            }

            @Override
            public void onFailure(Call failed, IOException failure) {
                answer.complete(failed.isCanceled() ? "cancelled" : failure.toString());
            }
        });
        return answer;
    }

    private static CompletableFuture<String> echo(OkHttpClient client, Request request) {
        var answer = new CompletableFuture<String>();
        client.newWebSocket(request, new WebSocketListener() {
                    @Override
                    public void onMessage(WebSocket socket, String text) {
                        socket.cancel();
                        answer.complete(text);
                    }
                })
                .send("hello");
        return answer;
    }

    private static final class Pages extends Dispatcher {
        @Override
        public MockResponse dispatch(RecordedRequest request) {
            return switch (request.getPath()) {
                case "/silent" -> new MockResponse().setSocketPolicy(SocketPolicy.NO_RESPONSE);
                case "/socket" ->
                    new MockResponse().withWebSocketUpgrade(new WebSocketListener() {
                        @Override
                        public void onMessage(WebSocket socket, String text) {
                            socket.send("echo " + text);
                        }
                    });
                default -> new MockResponse().setBody(request.getPath());
            };
        }
    }
}
