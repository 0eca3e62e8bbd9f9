package io.heddle.spring;

import java.util.concurrent.CompletableFuture;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

/** An ordinary Boot application, which does not name Heddle. As a program, it prints where its work ran. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@EnableAsync
@EnableScheduling
@Import({Application.Mailer.class, Application.Ticker.class})
public class Application {
    public static void main(String[] arguments) throws Exception {
        try (var context = SpringApplication.run(Application.class, arguments)) {
            System.out.println("async on Heddle: " + async(context).onHeddle());
            System.out.println("scheduled on Heddle: " + scheduled(context).onHeddle());
        }
    }

    static Sighting async(ConfigurableApplicationContext context) throws Exception {
        return context.getBean(Mailer.class).send().get();
    }

    static Sighting scheduled(ConfigurableApplicationContext context) throws Exception {
        return context.getBean(Ticker.class).firstTick.get();
    }

    static class Mailer {
        @Async
        public CompletableFuture<Sighting> send() {
            return CompletableFuture.completedFuture(Sighting.here());
        }
    }

    static class Ticker {
        final CompletableFuture<Sighting> firstTick = new CompletableFuture<>();

        @Scheduled(fixedDelay = 3_600_000)
        public void tick() {
            firstTick.complete(Sighting.here());
        }
    }
}
