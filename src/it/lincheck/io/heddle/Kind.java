package io.heddle;

import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** The two orders of admission, and the two queues of the second. */
enum Kind {
    QUEUE_FIRST,
    GROW_FIRST,
    STEALING;

    static final Duration KEEP_ALIVE = Duration.ofSeconds(1);

    /** A horizon that lets every idle worker time out. */
    static final Duration AFTER_EVERY_KEEP_ALIVE = KEEP_ALIVE.multipliedBy(1_000);

    HeddleExecutor pool(int core, int maximum, ThreadFactory threads) {
        return switch (this) {
            case QUEUE_FIRST ->
                new HeddleExecutor(
                        core, maximum, KEEP_ALIVE.toNanos(), TimeUnit.NANOSECONDS, Queues.unbounded(), threads);
            case GROW_FIRST -> builder(core, maximum, threads).build();
            case STEALING -> builder(core, maximum, threads).workStealing().build();
        };
    }

    static HeddleExecutorBuilder builder(int core, int maximum, ThreadFactory threads) {
        return HeddleExecutor.builder("model")
                .threads(core, maximum)
                .keepAlive(KEEP_ALIVE)
                .threadFactory(threads)
                .timing(false);
    }
}
