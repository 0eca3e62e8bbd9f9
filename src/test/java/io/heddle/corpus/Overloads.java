package io.heddle.corpus;

import static io.heddle.Finding.Kind.CPU_SATURATED;
import static io.heddle.Finding.Kind.LOCK_CONTENTION;
import static io.heddle.Finding.Kind.MAXIMUM_NOT_REACHED;
import static io.heddle.Finding.Kind.QUEUE_GROWING;
import static io.heddle.Finding.Kind.REJECTING;
import static io.heddle.Finding.Kind.TOO_FEW_THREADS;
import static io.heddle.Finding.Kind.TOO_MANY_THREADS;
import static io.heddle.corpus.Flavour.BUILDER;
import static io.heddle.corpus.Flavour.DROP_IN;
import static io.heddle.corpus.Flavour.VIRTUAL;
import static io.heddle.corpus.Scenario.sick;
import static io.heddle.corpus.Scene.PROCESSORS;
import static io.heddle.corpus.Scene.UNBOUNDED;
import static io.heddle.corpus.Scene.computing;
import static io.heddle.corpus.Scene.execute;
import static io.heddle.corpus.Scene.sleeping;
import static io.heddle.corpus.Scene.task;
import static io.heddle.testing.Tasks.NOTHING;
import static java.util.concurrent.TimeUnit.HOURS;

import io.heddle.Finding;
import io.heddle.HeddleExecutor;
import io.heddle.HeddlePool;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/** Pools that work, and cannot keep up. */
final class Overloads {
    private Overloads() {}

    static Stream<Scenario> all() {
        return Stream.of(
                        sick("a full pool", REJECTING, scene -> overfed(scene, scene.pool(2, scene.between(5, 20))))
                                .onAll(),
                        sick("a policy that discards", REJECTING, scene -> {
                                    var pool = scene.pool(2, 10);
                                    pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
                                    return overfed(scene, pool);
                                })
                                .on(DROP_IN),
                        sick("a handler that only counts", REJECTING, scene -> {
                                    var pool = scene.pool(2, 10);
                                    var dropped = new AtomicLong();
                                    pool.setRejectedExecutionHandler((task, full) -> dropped.incrementAndGet());
                                    return overfed(scene, pool);
                                })
                                .on(DROP_IN),
                        sick(
                                        "deadlines that cannot be met",
                                        REJECTING,
                                        scene -> overfed(
                                                scene,
                                                scene.manage(scene.builder("late")
                                                        .threads(2)
                                                        .deadline(Duration.ofMillis(200))
                                                        .build())))
                                .on(BUILDER, VIRTUAL),
                        sick(
                                        "a limit on waiting",
                                        REJECTING,
                                        scene -> overfed(
                                                scene,
                                                scene.manage(scene.builder("shedding")
                                                        .threads(2)
                                                        .maxQueueWait(Duration.ofMillis(100))
                                                        .build())))
                                .on(BUILDER),
                        sick("submitters that outlive the pool", REJECTING, scene -> {
                                    var pool = scene.pool(2, 10);
                                    pool.shutdown();
                                    scene.feed(
                                            task -> {
                                                if (!scene.isCured) {
                                                    pool.execute(task);
                                                }
                                            },
                                            100,
                                            NOTHING);
                                    scene.cure = finding -> scene.isCured = true;
                                    return pool;
                                })
                                .on(BUILDER),
                        sick("more computing than there are processors", CPU_SATURATED, scene -> {
                                    var pool = scene.pool(scene.between(PROCESSORS, 2 * PROCESSORS), UNBOUNDED);
                                    Runnable costly = computing(2_000);
                                    scene.feed(pool, 750 * PROCESSORS, () -> (scene.isCured ? NOTHING : costly).run());
                                    scene.cure = finding -> scene.isCured = true;
                                    return pool;
                                })
                                .alone()
                                .onAll(),
                        sick("many callers of tasks that compute", CPU_SATURATED, scene -> {
                                    var pool = scene.pool(PROCESSORS, 10_000);
                                    scene.call(pool, 20 * PROCESSORS, computing(3_000));
                                    return pool;
                                })
                                .alone()
                                .on(BUILDER),
                        sick("a crowd of threads that compute", TOO_MANY_THREADS, scene -> {
                                    var pool = scene.pool(12 * PROCESSORS, UNBOUNDED);
                                    execute(pool, 20_000 * PROCESSORS, computing(1_000));
                                    scene.cure = finding -> useAdvisedThreads(pool, finding);
                                    return pool;
                                })
                                .alone()
                                .on(DROP_IN),
                        sick("one monitor", LOCK_CONTENTION, scene -> {
                                    var monitor = new Object();
                                    return behind(scene, work -> {
                                        synchronized (monitor) {
                                            work.run();
                                        }
                                    });
                                })
                                .onAll(),
                        sick("one lock", LOCK_CONTENTION, scene -> {
                                    var lock = new ReentrantLock();
                                    return behind(scene, work -> {
                                        lock.lock();
                                        try {
                                            work.run();
                                        } finally {
                                            lock.unlock();
                                        }
                                    });
                                })
                                .onAll(),
                        sick("two connections for many threads", LOCK_CONTENTION, scene -> {
                                    var connections = new Semaphore(2);
                                    return behind(scene, work -> {
                                        connections.acquireUninterruptibly();
                                        work.run();
                                        connections.release();
                                    });
                                })
                                .on(BUILDER, VIRTUAL),
                        sick("a queue of two connections, and a short backlog", LOCK_CONTENTION, scene -> {
                                    var pool = scene.pool(16, UNBOUNDED);
                                    var connections = new ArrayBlockingQueue<>(2, false, List.of("one", "other"));
                                    scene.call(pool, 40, task(() -> {
                                        String connection = connections.take();
                                        Thread.sleep(10);
                                        connections.add(connection);
                                    }));
                                    return pool;
                                })
                                .on(DROP_IN),
                        sick("computing under a lock", LOCK_CONTENTION, scene -> {
                                    var pool = scene.pool(8, UNBOUNDED);
                                    var monitor = new Object();
                                    execute(pool, 20_000, () -> {
                                        synchronized (monitor) {
                                            computing(500).run();
                                        }
                                    });
                                    return pool;
                                })
                                .alone()
                                .on(DROP_IN),
                        sick("a core of one before a long queue", MAXIMUM_NOT_REACHED, scene -> {
                                    var pool = scene.manage(
                                            new HeddleExecutor(1, 50, 1, HOURS, new LinkedBlockingQueue<>()));
                                    scene.call(pool, scene.between(10, 30), sleeping(5));
                                    scene.cure = finding -> pool.resize(50, 50);
                                    return pool;
                                })
                                .on(DROP_IN),
                        sick("few threads for tasks that block", TOO_FEW_THREADS, scene -> {
                                    var pool = scene.pool(scene.between(2, 4), UNBOUNDED);
                                    scene.call(pool, 60, sleeping(scene.between(5, 15)));
                                    scene.cure = finding -> useAdvisedThreads(pool, finding);
                                    scene.cureOnlyHelps = true;
                                    return pool;
                                })
                                .onAll(),
                        sick("a queue that grows behind few threads", TOO_FEW_THREADS, scene -> {
                                    var pool = scene.pool(2, UNBOUNDED);
                                    scene.feed(pool, 500, sleeping(10));
                                    scene.cure = finding -> useAdvisedThreads(pool, finding);
                                    scene.cureOnlyHelps = true;
                                    return pool;
                                })
                                .on(DROP_IN),
                        sick("a queue that grows behind long jobs", QUEUE_GROWING, scene -> {
                                    var pool = scene.pool(2, UNBOUNDED);
                                    scene.feed(pool, 500, sleeping(20_000));
                                    return pool;
                                })
                                .on(DROP_IN, BUILDER))
                .flatMap(scenarios -> scenarios);
    }

    private static HeddleExecutor overfed(Scene scene, HeddleExecutor pool) {
        scene.feed(pool, scene.between(300, 500), sleeping(20));
        scene.cure = finding -> pool.resize(64, 64, 1_000);
        return pool;
    }

    /** The cure is to do the slow part outside of the lock. */
    private static HeddleExecutor behind(Scene scene, Executor underLock) {
        var pool = scene.pool(scene.between(6, 16), UNBOUNDED);
        Runnable call = sleeping(4);
        scene.feed(pool, 700, () -> {
            boolean isCured = scene.isCured;
            underLock.execute(isCured ? NOTHING : call);
            (isCured ? call : NOTHING).run();
        });
        scene.cure = finding -> scene.isCured = true;
        return pool;
    }

    private static void useAdvisedThreads(HeddlePool pool, Finding finding) {
        int threads = Integer.parseInt(finding.advice().replaceAll("\\D", ""));
        pool.resize(threads, threads);
    }
}
