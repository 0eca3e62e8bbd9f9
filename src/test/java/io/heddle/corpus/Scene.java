package io.heddle.corpus;

import static io.heddle.testing.Waits.awaitDeath;
import static io.heddle.testing.Waits.awaitTermination;
import static java.util.concurrent.TimeUnit.HOURS;

import io.heddle.Finding;
import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutorBuilder;
import io.heddle.HeddleQueue;
import io.heddle.HeddleScheduledExecutor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Deque;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The pools, loads and other things of one scenario, which all end when it is closed. */
final class Scene implements AutoCloseable {
    static final int PROCESSORS = Runtime.getRuntime().availableProcessors();
    static final int UNBOUNDED = Integer.MAX_VALUE;

    /** Code that may block. An interrupt ends it quietly. */
    interface Blocking {
        void run() throws Exception;
    }

    /** What {@code diagnose} is given. */
    Duration stuckAfter = Duration.ofSeconds(30);

    /** Does what the first finding advises. Null if the scenario has no such step. */
    Consumer<Finding> cure;

    /** Whether the cure leaves the finding in place, but raises the throughput. */
    boolean cureOnlyHelps;

    /** A cure sets it, where it stands for a change to the tasks' code. */
    volatile boolean isCured;

    private final Flavour flavour;
    private final SplittableRandom random;
    private final Deque<AutoCloseable> toClose = new ConcurrentLinkedDeque<>();

    Scene(Flavour flavour, long seed) {
        this.flavour = flavour;
        random = new SplittableRandom(seed);
    }

    synchronized int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    synchronized SplittableRandom newRandom() {
        return random.split();
    }

    <P extends ExecutorService> P manage(P pool) {
        toClose.push(() -> {
            pool.shutdownNow();
            awaitTermination(pool);
        });
        return pool;
    }

    HeddleExecutorBuilder builder(String name) {
        HeddleExecutorBuilder builder = HeddleExecutor.builder(name).onFailure(expected -> {});
        return flavour == Flavour.VIRTUAL ? builder.virtualThreads() : builder;
    }

    HeddleExecutor pool(int threads, int capacity) {
        return manage(
                flavour == Flavour.DROP_IN
                        ? new HeddleExecutor(
                                threads, threads, 1, HOURS, new HeddleQueue<>(capacity), Scene::quietThread)
                        : builder("pool-" + between(0, 9999))
                                .threads(threads)
                                .queueCapacity(capacity)
                                .build());
    }

    HeddleScheduledExecutor scheduler(int threads) {
        return manage(
                flavour == Flavour.DROP_IN
                        ? new HeddleScheduledExecutor(threads, Scene::quietThread)
                        : HeddleScheduledExecutor.builder("timers")
                                .threads(threads)
                                .onFailure(expected -> {})
                                .build());
    }

    private static Thread quietThread(Runnable worker) {
        var thread = new Thread(worker);
        thread.setUncaughtExceptionHandler((dying, expected) -> {});
        return thread;
    }

    void inBackground(String name, Blocking code) {
        var thread = new Thread(task(code), name);
        thread.start();
        toClose.push(() -> {
            thread.interrupt();
            awaitDeath(thread);
        });
    }

    /** Submits tasks at random moments, so many a second on average, whatever becomes of them. */
    void feed(Executor pool, double perSecond, Runnable task) {
        SplittableRandom arrivals = newRandom();
        inBackground("feeder", () -> {
            for (long next = System.nanoTime(); !Thread.currentThread().isInterrupted(); ) {
                next += (long) (arrivals.nextExponential() * 1e9 / perSecond);
                LockSupport.parkNanos(next - System.nanoTime());
                try {
                    pool.execute(task);
                } catch (RejectedExecutionException refused) {
                    // The next one comes all the same.
                }
            }
        });
    }

    /** Submits tasks as fast as the pool lets it. */
    void pour(Executor pool, Runnable task) {
        inBackground("batch", () -> {
            while (!Thread.currentThread().isInterrupted()) {
                pool.execute(task);
            }
        });
    }

    /** Has so many callers each submit a task, wait for it, and submit the next. */
    void call(ExecutorService pool, int callers, Runnable task) {
        for (int caller = 0; caller < callers; caller++) {
            inBackground("caller", () -> {
                while (!Thread.currentThread().isInterrupted()) {
                    pool.submit(task).get();
                }
            });
        }
    }

    static void execute(Executor pool, int times, Runnable task) {
        IntStream.range(0, times).forEach(time -> pool.execute(task));
    }

    static Runnable task(Blocking code) {
        return () -> {
            try {
                code.run();
            } catch (InterruptedException closing) {
                Thread.currentThread().interrupt();
            } catch (IOException | ExecutionException | CancellationException | RejectedExecutionException ended) {
                // The scene is being closed.
            } catch (Exception unexpected) {
                throw new IllegalStateException(unexpected);
            }
        };
    }

    static Runnable sleeping(long millis) {
        return task(() -> Thread.sleep(millis));
    }

    /** Does a fixed amount of work, so it takes longer when it has to share a processor. Time is counted in short steps. */
    static Runnable computing(long micros) {
        return () -> {
            long done = 0;
            for (long before = System.nanoTime();
                    done < 1_000 * micros && !Thread.currentThread().isInterrupted(); ) {
                long now = System.nanoTime();
                done += Math.min(now - before, 1_000);
                before = now;
            }
        };
    }

    /** Returns a task that reads from a server on the loopback address, which never answers. */
    Runnable readingFromASilentServer() throws IOException {
        var server = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
        Queue<Socket> clients = new ConcurrentLinkedQueue<>();
        toClose.push(() -> {
            server.close();
            for (Socket client : clients) {
                client.close();
            }
        });
        return task(() -> {
            try (var client = new Socket(server.getInetAddress(), server.getLocalPort())) {
                clients.add(client);
                int unused = client.getInputStream().read();
            }
        });
    }

    @Override
    public void close() throws Exception {
        for (AutoCloseable each : toClose) {
            each.close();
        }
    }
}
