package example.boot;

import io.micrometer.core.instrument.MeterRegistry;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** An ordinary Boot application on loopback, which knows nothing of Heddle. It uses each of its pools once, and stops. */
@SpringBootApplication
@EnableAsync
@EnableScheduling
public class Shop {
    public static void main(String[] arguments) throws Exception {
        var application = new SpringApplication(Shop.class);
        application.setDefaultProperties(Map.of(
                "server.address", "127.0.0.1",
                "server.port", 0,
                "spring.task.execution.mode", "force",
                "management.endpoints.web.exposure.include", "*"));
        try (var context = application.run()) {
            Files.writeString(Path.of("ready.txt"), Long.toString(System.currentTimeMillis()));
            List<String> results = new ArrayList<>();
            results.add("async: " + context.getBean(Work.class).send().get());
            results.add("scheduled: " + context.getBean(Ticker.class).firstTick.get());
            results.add("audit: "
                    + context.getBean("audit", ExecutorService.class)
                            .submit(() -> "done")
                            .get());
            results.add("core threads: "
                    + context.getBean(MeterRegistry.class)
                            .get("executor.pool.core")
                            .tag("name", "applicationTaskExecutor")
                            .gauge()
                            .value());
            for (String page :
                    ("page," + context.getEnvironment().getProperty("shop.pages", "actuator/health")).split(",", -1)) {
                var uri = URI.create(
                        "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + "/" + page);
                try (InputStream text =
                        uri.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
                    results.add(page + ": " + new String(text.readAllBytes(), StandardCharsets.UTF_8));
                }
            }
            Files.write(Path.of(arguments[0]), results);
        }
    }

    @Bean
    ExecutorService audit() {
        return Executors.newSingleThreadExecutor();
    }

    @RestController
    static class Work {
        @Async
        public CompletableFuture<String> send() {
            return CompletableFuture.completedFuture(Thread.currentThread().getName());
        }

        @GetMapping("/page")
        public String page() {
            return "open";
        }
    }

    @Component
    static class Ticker {
        final CompletableFuture<String> firstTick = new CompletableFuture<>();

        @Scheduled(fixedDelay = 3_600_000)
        public void tick() {
            firstTick.complete(Thread.currentThread().getName());
        }
    }
}
