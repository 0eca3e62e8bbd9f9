package example;

import com.alibaba.ttl.TransmittableThreadLocal;
import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Scope;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.management.ObjectName;

/** Tells whether the submitter's span, or its transmittable value, reaches the tasks of each kind of pool. */
public final class CarriedContext {
    private static final ThreadLocal<String> VALUE = new TransmittableThreadLocal<>();

    private CarriedContext() {}

    public static void main(String[] arguments) throws Exception {
        Supplier<String> context = arguments[1].equals("span")
                ? () -> Span.current().getSpanContext().getSpanId()
                : VALUE::get;
        Map<String, ExecutorService> pools = Map.of(
                "fixed", Executors.newFixedThreadPool(1),
                "single", Executors.newSingleThreadExecutor(),
                "scheduled", Executors.newScheduledThreadPool(1),
                "subclass", new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>()) {});
        for (ExecutorService pool : pools.values()) {
            // The worker starts first, so that it inherits nothing.
            pool.submit(() -> {}).get();
        }

        List<String> results = new ArrayList<>();
        String none = context.get();
        VALUE.set("mine");
        try (Scope scope = GlobalOpenTelemetry.getTracer("example")
                .spanBuilder("request")
                .startSpan()
                .makeCurrent()) {
            Function<String, String> verdict =
                    seen -> context.get().equals(seen) && !seen.equals(none) ? "carried" : "lost";
            for (var pool : pools.entrySet()) {
                var executed = new CompletableFuture<String>();
                pool.getValue().execute(() -> executed.complete(context.get()));
                results.add(pool.getKey() + " execute: " + verdict.apply(executed.get()));
                results.add(pool.getKey() + " submit: "
                        + verdict.apply(pool.getValue().submit(context::get).get()));
                pool.getValue().shutdown();
                pool.getValue().awaitTermination(1, TimeUnit.MINUTES);
            }
        }
        results.add("on JMX: "
                + ManagementFactory.getPlatformMBeanServer().isRegistered(new ObjectName("io.heddle:type=Agent")));
        Files.write(Path.of(arguments[0]), results);
    }
}
