package io.heddle.corpus;

import static io.heddle.Finding.Kind.ABANDONED_POOLS;
import static io.heddle.Finding.Kind.FAILING;
import static io.heddle.Finding.Kind.LATE_TIMERS;
import static io.heddle.Finding.Kind.LOCK_CONTENTION;
import static io.heddle.Finding.Kind.PERIODIC_TASK_DIED;
import static io.heddle.Finding.Kind.STALLED;
import static io.heddle.Finding.Kind.STUCK_TASK;
import static io.heddle.Finding.Kind.THREAD_EXPLOSION;
import static io.heddle.Finding.Kind.WAITING_ON_EACH_OTHER;
import static io.heddle.Finding.Kind.WAITING_ON_ITSELF;
import static io.heddle.corpus.Flavour.BUILDER;
import static io.heddle.corpus.Flavour.DROP_IN;
import static io.heddle.corpus.Flavour.VIRTUAL;
import static io.heddle.corpus.Scenario.sick;
import static io.heddle.corpus.Scene.UNBOUNDED;
import static io.heddle.corpus.Scene.execute;
import static io.heddle.corpus.Scene.sleeping;
import static io.heddle.corpus.Scene.task;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import io.heddle.HeddlePool;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Pools whose tasks hang or fail, and pools that are left behind. */
final class Breakdowns {
    private static final Duration IMPATIENT = Duration.ofMillis(400);

    private Breakdowns() {}

    static Stream<Scenario> all() {
        return Stream.of(
                        sick("a service that has stopped answering", STALLED, scene -> {
                                    var service = new CountDownLatch(1);
                                    scene.cure = finding -> service.countDown();
                                    return hungIn(scene, scene.pool(scene.between(2, 8), 50), task(service::await));
                                })
                                .onAll(),
                        sick(
                                        "a socket without a time limit",
                                        STALLED,
                                        scene -> hungIn(
                                                scene, scene.pool(3, UNBOUNDED), scene.readingFromASilentServer()))
                                .onAll(),
                        sick("one task that never ends", STUCK_TASK, scene -> {
                                    var pool = scene.pool(4, 100);
                                    scene.stuckAfter = IMPATIENT;
                                    pool.execute(sleeping(60_000));
                                    scene.feed(pool, 100, NOTHING);
                                    return pool;
                                })
                                .on(BUILDER),
                        sick("a lock that an outsider keeps", LOCK_CONTENTION, scene -> {
                                    var lock = new ReentrantLock();
                                    var isTaken = new CountDownLatch(1);
                                    scene.inBackground("outsider", () -> {
                                        lock.lock();
                                        try {
                                            isTaken.countDown();
                                            Thread.sleep(60_000);
                                        } finally {
                                            lock.unlock();
                                        }
                                    });
                                    await(isTaken);
                                    var pool = scene.pool(4, 100);
                                    execute(pool, 10, task(() -> {
                                        lock.lockInterruptibly();
                                        lock.unlock();
                                    }));
                                    return pool;
                                })
                                .on(DROP_IN),
                        sick("every task throws", FAILING, scene -> {
                                    var pool = scene.pool(2, 1_000);
                                    scene.feed(pool, scene.between(50, 200), failing(scene, 100));
                                    return pool;
                                })
                                .onAll(),
                        sick("nine futures in ten fail", FAILING, scene -> {
                                    var pool = scene.pool(2, 1_000);
                                    scene.feed(pool::submit, 300, failing(scene, 90));
                                    return pool;
                                })
                                .on(DROP_IN, BUILDER),
                        sick("failures after a healthy life", FAILING, scene -> {
                                    var pool = scene.pool(2, UNBOUNDED);
                                    execute(pool, 100_000, NOTHING);
                                    awaitCompleted(pool, 100_000);
                                    scene.feed(pool::submit, 100, failing(scene, 100));
                                    return pool;
                                })
                                .on(BUILDER),
                        sick(
                                        "two pools and their futures",
                                        WAITING_ON_EACH_OTHER,
                                        scene -> ring(scene, 2, next -> next.submit(NOTHING)))
                                .onAll(),
                        sick(
                                        "two pools and their stages",
                                        WAITING_ON_EACH_OTHER,
                                        scene -> ring(scene, 2, next -> CompletableFuture.runAsync(NOTHING, next)))
                                .on(DROP_IN, BUILDER),
                        sick(
                                        "three pools in a ring",
                                        WAITING_ON_EACH_OTHER,
                                        scene -> ring(scene, 3, next -> next.submit(NOTHING)))
                                .on(DROP_IN),
                        sick(
                                        "a pool and its own futures",
                                        WAITING_ON_ITSELF,
                                        scene -> ring(scene, 1, next -> next.submit(NOTHING)))
                                .on(DROP_IN),
                        sick(
                                        "a long job on the only timer thread",
                                        LATE_TIMERS,
                                        scene -> ticking(scene, timers -> timers.execute(sleeping(60_000))))
                                .on(DROP_IN, BUILDER),
                        sick(
                                        "a slow job every other half second",
                                        LATE_TIMERS,
                                        scene -> ticking(
                                                scene,
                                                timers -> timers.scheduleWithFixedDelay(
                                                        sleeping(550), 0, 400, MILLISECONDS)))
                                .on(DROP_IN, BUILDER),
                        sick("a task that outlasts its period", LATE_TIMERS, scene -> {
                                    var timers = scene.scheduler(2);
                                    Future<?> series = timers.scheduleAtFixedRate(sleeping(60), 0, 20, MILLISECONDS);
                                    scene.cure = finding -> {
                                        assertThat(finding.advice()).contains("scheduleWithFixedDelay");
                                        series.cancel(false);
                                        timers.scheduleWithFixedDelay(sleeping(60), 0, 20, MILLISECONDS);
                                    };
                                    return timers;
                                })
                                .on(DROP_IN),
                        sick("a periodic task that threw", PERIODIC_TASK_DIED, scene -> {
                                    var timers = scene.scheduler(1);
                                    timers.scheduleAtFixedRate(
                                            throwing(new IllegalStateException("expected")), 0, 10, MILLISECONDS);
                                    return timers;
                                })
                                .on(DROP_IN),
                        sick(
                                        "a cached pool before a dead service",
                                        THREAD_EXPLOSION,
                                        scene -> exploding(
                                                scene, (HeddleExecutor) HeddleExecutors.newCachedThreadPool(), 100))
                                .alone()
                                .on(DROP_IN),
                        sick(
                                        "a maximum of 50,000, approached slowly",
                                        THREAD_EXPLOSION,
                                        scene -> exploding(
                                                scene,
                                                scene.builder("huge")
                                                        .threads(50_000)
                                                        .build(),
                                                30))
                                .alone()
                                .on(BUILDER),
                        sick(
                                        "virtual threads without a limit",
                                        THREAD_EXPLOSION,
                                        scene -> exploding(
                                                scene,
                                                scene.builder("endless")
                                                        .threads(UNBOUNDED)
                                                        .build(),
                                                300))
                                .on(VIRTUAL),
                        sick("a pool for each request", ABANDONED_POOLS, scene -> {
                                    List<HeddleExecutor> pools = Stream.generate(() -> scene.pool(1, 10))
                                            .limit(200)
                                            .toList();
                                    pools.forEach(pool -> resultOf(pool.submit(NOTHING)));
                                    scene.cure = finding ->
                                            pools.subList(1, pools.size()).forEach(HeddleExecutor::shutdown);
                                    return pools.get(0);
                                })
                                .alone()
                                .on(DROP_IN, BUILDER))
                .flatMap(scenarios -> scenarios);
    }

    private static HeddlePool hungIn(Scene scene, HeddleExecutor pool, Runnable task) {
        scene.stuckAfter = IMPATIENT;
        execute(pool, 20, task);
        scene.feed(pool, 100, task);
        return pool;
    }

    private static Runnable failing(Scene scene, int percent) {
        scene.cure = finding -> scene.isCured = true;
        return () -> {
            if (!scene.isCured && scene.between(1, 100) <= percent) {
                throw new IllegalStateException("The database refuses the password");
            }
        };
    }

    /** Each worker of each pool waits for a task that it has given to the next pool. */
    private static HeddlePool ring(Scene scene, int length, Function<ExecutorService, Future<?>> subtask) {
        int threads = scene.between(1, 3);
        List<HeddleExecutor> pools =
                Stream.generate(() -> scene.pool(threads, 100)).limit(length).toList();
        var allRunning = new CyclicBarrier(length * threads);
        for (int index = 0; index < length; index++) {
            HeddleExecutor next = pools.get((index + 1) % length);
            execute(pools.get(index), threads, task(() -> {
                allRunning.await();
                subtask.apply(next).get();
            }));
        }
        return pools.get(0);
    }

    private static HeddlePool ticking(Scene scene, Consumer<ScheduledExecutorService> slowJob) {
        var timers = scene.scheduler(1);
        timers.scheduleAtFixedRate(NOTHING, 0, scene.between(10, 50), MILLISECONDS);
        slowJob.accept(timers);
        scene.cure = finding -> timers.setCorePoolSize(2);
        return timers;
    }

    private static HeddlePool exploding(Scene scene, HeddleExecutor pool, int perSecond) {
        scene.manage(pool);
        execute(pool, 300, sleeping(60_000));
        scene.feed(pool, perSecond, sleeping(60_000));
        scene.cure = finding -> pool.resize(0, 100);
        return pool;
    }
}
