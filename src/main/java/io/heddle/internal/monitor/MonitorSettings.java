package io.heddle.internal.monitor;

import io.heddle.StuckTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a pool is watched. */
public record MonitorSettings(
        boolean timing,
        boolean jmx,
        long stuckAfterNanos,
        @Nullable Consumer<? super StuckTask> stuckTaskListener) {
    /** As for a pool from a constructor: counts, and nothing more. */
    public static final MonitorSettings NONE = new MonitorSettings(false, false, TimeUnit.SECONDS.toNanos(30), null);
}
