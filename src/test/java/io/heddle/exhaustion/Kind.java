package io.heddle.exhaustion;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.Rejections;
import io.heddle.Share;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** The pools under test. Each has the thread factory that it gets by default. */
enum Kind {
    FIXED(2),
    CACHED(2),
    SINGLE(1),
    LINKED(1),
    BUILDER(2),
    STEALING(2),
    BLOCKING(1),
    /** Goes through the scenarios for lanes, and no others. */
    LANES(2),
    SCHEDULER(1),
    BUILT_SCHEDULER(2),
    /** The JDK's pools are only rehearsed on. */
    JDK(1),
    JDK_SCHEDULER(1),
    /** See {@link FaultyPool}. */
    FAULTY(1);

    static final int BLOCKING_CAPACITY = 4;

    /** How many tasks the pool must be able to run at once. */
    final int width;

    Kind(int width) {
        this.width = width;
    }

    /** Reads the name of one kind, or "HEDDLE" for all of Heddle's. */
    static Set<Kind> parse(String name) {
        return name.equals("HEDDLE") ? EnumSet.range(FIXED, BUILT_SCHEDULER) : EnumSet.of(valueOf(name));
    }

    boolean isScheduler() {
        return this == SCHEDULER || this == BUILT_SCHEDULER || this == JDK_SCHEDULER;
    }

    boolean isFromBuilder() {
        return this == BUILDER || this == STEALING || this == BLOCKING || this == LANES || this == BUILT_SCHEDULER;
    }

    ExecutorService create() {
        return switch (this) {
            case FIXED -> HeddleExecutors.newFixedThreadPool(width);
            case CACHED -> HeddleExecutors.newCachedThreadPool();
            case SINGLE -> HeddleExecutors.newSingleThreadExecutor();
            case LINKED -> new HeddleExecutor(width, width, 0, SECONDS, new LinkedBlockingQueue<>());
            case BUILDER ->
                HeddleExecutor.builder("built")
                        .threads(1, width)
                        .queueCapacity(1_000)
                        .build();
            case STEALING ->
                HeddleExecutor.builder("stealing")
                        .threads(1, width)
                        .queueCapacity(1_000)
                        .workStealing()
                        .build();
            case BLOCKING ->
                HeddleExecutor.builder("blocking")
                        .threads(width)
                        .queueCapacity(BLOCKING_CAPACITY)
                        .whenFull(Rejections.blockFor(Duration.ofHours(1)))
                        .build();
            case LANES ->
                HeddleExecutor.builder("lanes")
                        .threads(1, width)
                        .queueCapacity(1_000)
                        .tenant(Address.LIMITED_TENANT, Share.ofWeight(2).withMaxThreads(1))
                        .build();
            case SCHEDULER -> HeddleExecutors.newScheduledThreadPool(width);
            case BUILT_SCHEDULER ->
                HeddleScheduledExecutor.builder("timers").threads(width).build();
            case JDK -> Executors.newFixedThreadPool(width);
            case JDK_SCHEDULER -> {
                var scheduler = new ScheduledThreadPoolExecutor(width);
                scheduler.setRemoveOnCancelPolicy(true);
                yield scheduler;
            }
            case FAULTY -> new FaultyPool();
        };
    }
}
