package io.heddle.frameworks;

import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ContextSnapshotFactory;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

class MicrometerContextTest extends ContextContract {
    private static final ThreadLocal<@Nullable String> CURRENT_USER = new ThreadLocal<>();

    @Override
    UnaryOperator<Runnable> decorator() {
        ContextRegistry.getInstance().registerThreadLocalAccessor("user", CURRENT_USER);
        ContextSnapshotFactory snapshots =
                ContextSnapshotFactory.builder().clearMissing(true).build();
        UnaryOperator<Runnable> decorator = task -> snapshots.captureAll().wrap(task);
        return decorator;
    }

    @Override
    void setUser(@Nullable String user) {
        CURRENT_USER.set(user);
    }

    @Override
    @Nullable
    String user() {
        return CURRENT_USER.get();
    }
}
