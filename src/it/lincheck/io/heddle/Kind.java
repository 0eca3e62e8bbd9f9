package io.heddle;

import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** The two orders of admission. */
enum Kind {
    QUEUE_FIRST,
    GROW_FIRST;

    static final Duration KEEP_ALIVE = Duration.ofSeconds(1);

    /** A horizon that lets every idle worker time out. */
    static final Duration AFTER_EVERY_KEEP_ALIVE = KEEP_ALIVE.multipliedBy(1_000);

    HeddleExecutor pool(int core, int maximum, ThreadFactory threads) {
        return this == GROW_FIRST
                ? builder(core, maximum, threads).build()
                : new HeddleExecutor(
                        core, maximum, KEEP_ALIVE.toNanos(), TimeUnit.NANOSECONDS, Queues.unbounded(), threads);
    }

    static HeddleExecutorBuilder builder(int core, int maximum, ThreadFactory threads) {
        return HeddleExecutor.builder("model")
                .threads(core, maximum)
                .keepAlive(KEEP_ALIVE)
                .threadFactory(threads)
                .timing(false);
    }
}
