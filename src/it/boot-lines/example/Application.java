package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.micrometer.core.instrument.MeterRegistry;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ApplicationContext;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * An ordinary application for any Boot from 2.7. It writes where its work ran, what Tomcat reports and which beans
 * it has, to the file that its first argument names.
 */
@SpringBootApplication
@EnableAsync
@EnableScheduling
public class Application {
    public static void main(String[] arguments) throws Exception {
        try (var context = SpringApplication.run(Application.class, arguments)) {
            List<String> report = new ArrayList<>();
            report.add("boot: " + SpringBootVersion.getVersion());
            report.add("async: " + context.getBean(Mailer.class).send().get());
            report.add("scheduled: " + context.getBean(Ticker.class).firstTick.get());
            report.add("request: " + fetchPage(context));
            MeterRegistry meters = context.getBean(MeterRegistry.class);
            report.add("most threads: "
                    + meters.get("tomcat.threads.config.max").gauge().value());
            Arrays.stream(context.getBeanDefinitionNames()).sorted().forEach(name -> report.add("bean: " + name));
            Files.write(Path.of(arguments[0]), report);
        }
    }

    private static String fetchPage(ApplicationContext context) throws Exception {
        var uri = URI.create("http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + "/");
        try (InputStream page = uri.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            return new String(page.readAllBytes(), UTF_8);
        }
    }

    private static String currentPool() {
        boolean onHeddle = StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().startsWith("io.heddle.")));
        return onHeddle ? "Heddle" : "other";
    }

    @Component
    static class Mailer {
        @Async
        public CompletableFuture<String> send() {
            return CompletableFuture.completedFuture(currentPool());
        }
    }

    @Component
    static class Ticker {
        final CompletableFuture<String> firstTick = new CompletableFuture<>();

        @Scheduled(fixedDelay = 3_600_000)
        public void tick() {
            firstTick.complete(currentPool());
        }
    }

    @RestController
    static class Page {
        @GetMapping("/")
        String show() {
            return currentPool();
        }
    }
}
