package io.heddle.spring;

import java.util.concurrent.Callable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Pages that say where they were made. */
@RestController
class Pages {
    final Gate gate = new Gate();

    @GetMapping("/plain")
    String plain() {
        Sighting sighting = Sighting.here();
        return (sighting.onHeddle() ? "Heddle " : "other ") + sighting.threadName();
    }

    @GetMapping("/async")
    Callable<String> async() {
        return this::plain;
    }

    @GetMapping("/held")
    String held() {
        gate.run();
        return plain();
    }

    @GetMapping("/loader")
    String loader() {
        return Thread.currentThread().getContextClassLoader().getClass().getSimpleName();
    }
}
