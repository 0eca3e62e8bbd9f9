package io.heddle.corpus;

import static io.heddle.corpus.Flavour.BUILDER;
import static io.heddle.corpus.Flavour.DROP_IN;
import static io.heddle.corpus.Flavour.VIRTUAL;
import static io.heddle.corpus.Scenario.healthy;
import static io.heddle.corpus.Scene.PROCESSORS;
import static io.heddle.corpus.Scene.UNBOUNDED;
import static io.heddle.corpus.Scene.computing;
import static io.heddle.corpus.Scene.execute;
import static io.heddle.corpus.Scene.sleeping;
import static io.heddle.corpus.Scene.task;
import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.awaitCompleted;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import io.heddle.HeddlePool;
import io.heddle.HeddleQueue;
import io.heddle.Rejections;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Pools that could be taken for sick ones. */
final class AwkwardButHealthy {
    private static final RejectedExecutionHandler WAITS = Rejections.blockFor(Duration.ofHours(1));

    private AwkwardButHealthy() {}

    static Stream<Scenario> all() {
        return Stream.of(
                        healthy(
                                        "long jobs that wait",
                                        scene -> given(
                                                scene.pool(4, UNBOUNDED), 30, sleeping(scene.between(1_200, 2_000))))
                                .onAll(),
                        healthy(
                                        "long jobs that compute",
                                        scene -> given(
                                                scene.pool(PROCESSORS, 1_000), 5 * PROCESSORS, computing(1_200_000)))
                                .alone()
                                .on(BUILDER),
                        healthy(
                                        "a batch that computes, with blockFor",
                                        scene -> batch(scene, scene.pool(PROCESSORS, 100), WAITS, computing(1_000)))
                                .alone()
                                .on(BUILDER),
                        healthy(
                                        "a batch that waits, with blockFor",
                                        scene ->
                                                batch(scene, scene.pool(4, scene.between(20, 500)), WAITS, sleeping(5)))
                                .onAll(),
                        healthy(
                                        "a batch whose caller runs what does not fit",
                                        scene -> batch(
                                                scene,
                                                scene.pool(4, 50),
                                                new ThreadPoolExecutor.CallerRunsPolicy(),
                                                sleeping(5)))
                                .on(DROP_IN, BUILDER),
                        healthy(
                                        "a batch whose handler puts tasks in the queue",
                                        scene -> batch(
                                                scene,
                                                scene.pool(4, 50),
                                                (refused, pool) -> {
                                                    try {
                                                        pool.getQueue().put(refused);
                                                    } catch (InterruptedException closing) {
                                                        Thread.currentThread().interrupt();
                                                    }
                                                },
                                                sleeping(5)))
                                .on(DROP_IN),
                        healthy("a batch behind a semaphore of its own", scene -> {
                                    var pool = scene.pool(4, UNBOUNDED);
                                    var room = new Semaphore(12);
                                    scene.inBackground("batch", () -> {
                                        while (true) {
                                            room.acquire();
                                            pool.execute(() -> {
                                                sleeping(5).run();
                                                room.release();
                                            });
                                        }
                                    });
                                    return pool;
                                })
                                .on(DROP_IN, BUILDER),
                        healthy("a batch through map", scene -> {
                                    var pool = scene.pool(4, 100);
                                    scene.inBackground(
                                            "batch",
                                            () -> pool.lane()
                                                    .map(Stream.generate(() -> sleeping(5)), 8, job -> {
                                                        job.run();
                                                        return job;
                                                    })
                                                    .forEach(done -> {}));
                                    return pool;
                                })
                                .on(BUILDER),
                        healthy(
                                        "a burst",
                                        scene -> given(
                                                scene.pool(4, UNBOUNDED), scene.between(1_000, 1_600), sleeping(5)))
                                .onAll(),
                        healthy(
                                        "a burst that computes",
                                        scene -> given(
                                                scene.pool(PROCESSORS, UNBOUNDED),
                                                1_200 * PROCESSORS,
                                                computing(1_000)))
                                .alone()
                                .on(DROP_IN),
                        healthy(
                                        "a burst on a pool below its maximum",
                                        scene -> given(
                                                scene.manage(new HeddleExecutor(
                                                        8, UNBOUNDED, 1, HOURS, new HeddleQueue<>())),
                                                2_000,
                                                sleeping(5)))
                                .on(DROP_IN),
                        healthy(
                                        "a burst on a cached pool",
                                        scene -> given(
                                                scene.manage((HeddleExecutor) HeddleExecutors.newCachedThreadPool()),
                                                300,
                                                sleeping(3_000)))
                                .alone()
                                .on(DROP_IN),
                        healthy("start-up, while the first requests wait for a cache", scene -> {
                                    var pool = scene.pool(8, 1_000);
                                    var cache = new CompletableFuture<String>().completeOnTimeout("loaded", 1, SECONDS);
                                    scene.feed(pool, 50, task(cache::get));
                                    return pool;
                                })
                                .onAll(),
                        healthy(
                                        "a wait for something outside",
                                        scene -> given(scene.pool(3, 100), 6, task(new CompletableFuture<>()::get)))
                                .onAll(),
                        healthy(
                                        "long polls on sockets",
                                        scene -> given(
                                                scene.pool(2 * PROCESSORS, 100),
                                                2 * PROCESSORS + 3,
                                                scene.readingFromASilentServer()))
                                .on(DROP_IN),
                        healthy("a wait for a slow pool", scene -> {
                                    var slow = scene.pool(1, 100);
                                    return given(
                                            scene.pool(2, 100),
                                            4,
                                            task(() -> slow.submit(sleeping(60_000))
                                                    .get()));
                                })
                                .on(DROP_IN, BUILDER),
                        healthy("one task in five fails", scene -> {
                                    var pool = scene.pool(2, 1_000);
                                    scene.feed(pool::submit, 200, () -> {
                                        if (scene.between(1, 5) == 1) {
                                            throw new IllegalArgumentException("A bad request");
                                        }
                                    });
                                    return pool;
                                })
                                .on(DROP_IN, BUILDER),
                        healthy("failures that are over", scene -> {
                                    var pool = given(
                                            scene.pool(2, 1_000), 100, throwing(new IllegalStateException("expected")));
                                    awaitCompleted(pool, 100);
                                    scene.feed(pool, 1_500, NOTHING);
                                    return pool;
                                })
                                .on(BUILDER),
                        healthy("a lock that is held briefly", scene -> {
                                    var pool = scene.pool(16, 1_000);
                                    var count = new long[1];
                                    scene.feed(pool, 1_000, () -> {
                                        sleeping(10).run();
                                        synchronized (count) {
                                            count[0]++;
                                        }
                                    });
                                    return pool;
                                })
                                .on(BUILDER, VIRTUAL),
                        healthy("a pool that is finding its size", scene -> {
                                    var pool = scene.manage(scene.builder("sizing")
                                            .selfSizing(200)
                                            .build());
                                    scene.call(pool, 40, sleeping(10));
                                    return pool;
                                })
                                .on(BUILDER, VIRTUAL),
                        healthy("a slow job beside punctual timers", scene -> {
                                    var timers = scene.scheduler(2);
                                    timers.scheduleWithFixedDelay(sleeping(600), 0, 50, MILLISECONDS);
                                    timers.scheduleAtFixedRate(NOTHING, 0, 10, MILLISECONDS);
                                    IntStream.range(0, 1_000).forEach(timer -> timers.schedule(NOTHING, 1, HOURS));
                                    return timers;
                                })
                                .on(DROP_IN, BUILDER),
                        healthy(
                                        "a pool of one for each of 64 shards",
                                        scene -> Stream.generate(() -> given(scene.pool(1, 10), 1, NOTHING))
                                                .limit(64)
                                                .toList()
                                                .get(0))
                                .alone()
                                .on(DROP_IN))
                .flatMap(scenarios -> scenarios);
    }

    private static HeddleExecutor given(HeddleExecutor pool, int tasks, Runnable task) {
        execute(pool, tasks, task);
        return pool;
    }

    private static HeddlePool batch(
            Scene scene, HeddleExecutor pool, RejectedExecutionHandler whenFull, Runnable task) {
        pool.setRejectedExecutionHandler(whenFull);

        scene.pour(pool, task);
        return pool;
    }
}
