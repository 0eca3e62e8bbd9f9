package io.heddle.internal.timer;

import static io.heddle.testing.Subject.HEDDLE;
import static io.heddle.testing.Subject.JDK;
import static io.heddle.testing.Tasks.NOTHING;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.heddle.testing.Caller;
import io.heddle.testing.Cleanup;
import io.heddle.testing.Decorator;
import io.heddle.testing.Probe;
import io.heddle.testing.SchedulerRecipe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** Sets of pending timers. Heddle keeps near, far and decorated ones apart, and must show them as one queue. */
enum Population {
    NEAR,
    FAR,
    DECORATED,
    MIXED;

    static final int SIZE = 48;
    private static final int THREADS = 4;

    /** A task that the scheduler decorates. */
    private static final class Marked extends Probe {}

    static Stream<Arguments> onBothClasses() {
        return Stream.of(JDK, HEDDLE).flatMap(subject -> Stream.of(values()).map(each -> arguments(subject, each)));
    }

    ScheduledThreadPoolExecutor build(SchedulerRecipe recipe) {
        if (this == DECORATED || this == MIXED) {
            recipe.decorateTask((task, future) -> task instanceof Marked ? new Decorator<>(future) : future);
        }
        return recipe.build();
    }

    /**
     * Schedules the timers out of order and from several threads, and returns them earliest first. The near ones soon
     * fall due, so the scheduler's workers must be occupied.
     */
    List<RunnableScheduledFuture<?>> schedule(ScheduledExecutorService scheduler, Cleanup cleanup) {
        List<Caller<List<ScheduledFuture<?>>>> callers = IntStream.range(0, THREADS)
                .mapToObj(thread -> cleanup.inBackground(() -> scheduleShare(scheduler, thread)))
                .toList();
        List<RunnableScheduledFuture<?>> timers = new ArrayList<>();
        callers.forEach(caller -> caller.result().forEach(timer -> timers.add((RunnableScheduledFuture<?>) timer)));
        Collections.sort(timers);
        return List.copyOf(timers);
    }

    private List<ScheduledFuture<?>> scheduleShare(ScheduledExecutorService scheduler, int thread) {
        List<ScheduledFuture<?>> share = new ArrayList<>();
        for (int i = thread; i < SIZE; i += THREADS) {
            int rank = (i * 29 + 11) % SIZE;
            Runnable task = isDecorated(rank) ? new Marked() : NOTHING;
            // A plain timer is compared with a decorated one by two readings of the clock, so they lie minutes apart.
            long delay = isNear(rank) ? MICROSECONDS.toNanos(100L * rank) : MINUTES.toNanos(10L + rank);
            share.add(scheduler.schedule(task, delay, NANOSECONDS));
        }
        return share;
    }

    private boolean isNear(int rank) {
        return this == NEAR || (this != FAR && rank % 3 == 0);
    }

    private boolean isDecorated(int rank) {
        return this == DECORATED || (this == MIXED && rank % 3 == 1);
    }
}
