package io.heddle.frameworks;

import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

class LoggingContextTest extends ContextContract {
    @Override
    UnaryOperator<Runnable> decorator() {
        UnaryOperator<Runnable> decorator = task -> {
            Map<String, String> submitted = Objects.requireNonNullElse(MDC.getCopyOfContextMap(), Map.of());
            return () -> {
                Map<String, String> previous = Objects.requireNonNullElse(MDC.getCopyOfContextMap(), Map.of());
                MDC.setContextMap(submitted);
                try {
                    task.run();
                } finally {
                    MDC.setContextMap(previous);
                }
            };
        };
        return decorator;
    }

    @Override
    void setUser(@Nullable String user) {
        if (user == null) {
            MDC.clear();
        } else {
            MDC.put("user", user);
        }
    }

    @Override
    @Nullable
    String user() {
        return MDC.get("user");
    }
}
