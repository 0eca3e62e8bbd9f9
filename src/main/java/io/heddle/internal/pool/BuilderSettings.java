package io.heddle.internal.pool;

import io.heddle.internal.monitor.MonitorSettings;
import io.heddle.internal.util.FailureHandler;
import io.heddle.internal.util.HelperThreads;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The options that any builder's pool may have, and that hold for the life of a pool. */
public record BuilderSettings(
        HelperThreads helperThreads,
        @Nullable UnaryOperator<Runnable> taskDecorator,
        FailureHandler failureHandler,
        MonitorSettings monitoring,
        boolean threadPerTask) {}
