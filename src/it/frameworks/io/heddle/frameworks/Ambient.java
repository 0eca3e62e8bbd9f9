package io.heddle.frameworks;

import com.alibaba.ttl.TransmittableThreadLocal;
import io.opentelemetry.api.baggage.Baggage;
import io.opentelemetry.context.Scope;
import java.util.concurrent.Callable;

/** The context of a thread, as far as the agents of this JVM carry it. A part is null if it is not set. */
record Ambient(String value, String baggage) {
    static final Ambient NONE = new Ambient(null, null);

    private static final boolean VALUES = Boolean.getBoolean("test.values");
    private static final boolean SPANS = Boolean.getBoolean("test.spans");
    private static final TransmittableThreadLocal<String> USER = new TransmittableThreadLocal<>();

    static Ambient of(String user) {
        return new Ambient(VALUES ? user : null, SPANS ? user : null);
    }

    static Ambient current() {
        return new Ambient(USER.get(), Baggage.current().getEntryValue("user"));
    }

    /** OpenTelemetry carries nothing into a periodic task. */
    Ambient inPeriodicTask() {
        return new Ambient(value, null);
    }

    <T> T call(Callable<T> action) throws Exception {
        String before = USER.get();
        USER.set(value);
        try (Scope unused = baggage == null
                ? Scope.noop()
                : Baggage.builder().put("user", baggage).build().makeCurrent()) {
            return action.call();
        } finally {
            USER.set(before);
        }
    }

    void run(Runnable action) throws Exception {
        call(() -> {
            action.run();
            return null;
        });
    }
}
