package io.heddle.internal.deadline;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.await;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import io.heddle.PoolStats;
import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.builder.BothQueuesFixture;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

/** What becomes of a task that misses its deadline, however it was submitted. */
class DeadlineTest extends BothQueuesFixture {
    /** Only tasks that block for good are given this, so a slow machine cannot change what a test sees. */
    private static final Duration SHORT = Duration.ofMillis(150);

    private final BlockingQueue<Throwable> heard = new LinkedBlockingQueue<>();

    private HeddleExecutor pool(int threads, Duration deadline) {
        return pool(options -> options.threads(threads).deadline(deadline).onFailure(heard::add));
    }

    /** Holds the only worker, even after its own deadline has passed. */
    private Gate stickWorker(HeddleExecutor pool) {
        Gate stuck = cleanup.stubbornGate();
        pool.submit(stuck);
        stuck.awaitArrival();
        return stuck;
    }

    private static void assertTimesOut(Future<?> future, String what) {
        assertThatThrownBy(() -> future.get(10, SECONDS))
                .isInstanceOf(ExecutionException.class)
                .cause()
                .isInstanceOf(TimeoutException.class)
                .hasMessageContainingAll("\"orders\"", what, "150 ms");
    }

    private Throwable nextHeard() throws InterruptedException {
        return heard.poll(10, SECONDS);
    }

    @Test
    void aTaskThatFinishesInTimeIsAsAnyOther() {
        var pool = pool(2, AN_HOUR);

        assertThat(resultOf(pool.submit(() -> "done"))).isEqualTo("done");
        assertThat(CompletableFuture.supplyAsync(() -> "done", pool).join()).isEqualTo("done");
        shutDownAndAwait(pool);

        assertThat(pool.stats())
                .returns(2L, PoolStats::completed)
                .returns(0L, PoolStats::expired)
                .returns(0L, PoolStats::overran);
    }

    @Test
    void aQueuedTaskFailsAtItsDeadlineThoughEveryWorkerIsStuckAndNeverRuns() {
        var pool = pool(1, SHORT);
        Gate stuck = stickWorker(pool);
        var probe = new Probe();
        long submitted = System.nanoTime();

        assertTimesOut(pool.submit(probe), "did not start");

        assertThat(System.nanoTime() - submitted).isGreaterThanOrEqualTo(SHORT.toNanos());
        assertThat(pool.getQueue()).isEmpty();
        stuck.open();
        shutDownAndAwait(pool);
        assertThat(probe.runs()).isZero();
        assertThat(pool.stats()).returns(1L, PoolStats::expired).returns(1L, PoolStats::overran);
        assertThat(pool.stats().toString()).contains("1 expired, 1 overran");
    }

    @Test
    void aRunningTaskIsInterruptedAndItsFutureHoldsTheTimeout() {
        var pool = pool(1, SHORT);
        var interrupted = new CountDownLatch(1);

        Future<?> future = pool.submit(() -> {
            try {
                Thread.sleep(AN_HOUR.toMillis());
                return null;
            } finally {
                interrupted.countDown();
            }
        });

        assertTimesOut(future, "still running");
        await(interrupted);
    }

    @Test
    void theFutureOfATaskThatIgnoresTheInterruptFailsAllTheSame() {
        assertTimesOut(pool(1, SHORT).submit(cleanup.stubbornGate()), "still running");
    }

    @Test
    void theListenerHearsOnceOfEachExecutedTask() throws InterruptedException {
        var pool = pool(1, SHORT);
        var release = new CountDownLatch(1);
        pool.execute(() -> {
            try {
                Thread.sleep(AN_HOUR.toMillis());
            } catch (InterruptedException interrupt) {
                await(release);
                throw new IllegalStateException(interrupt);
            }
        });
        pool.execute(NOTHING);

        assertThat(List.of(nextHeard(), nextHeard()))
                .hasOnlyElementsOfType(TimeoutException.class)
                .anyMatch(timeout -> timeout.getMessage().contains("still running"))
                .anyMatch(timeout -> timeout.getMessage().contains("did not start"));
        release.countDown();
        shutDownAndAwait(pool);
        assertThat(heard).isEmpty();
    }

    @Test
    void aStageFailsWhetherItIsRunningOrQueuedAndSoDoItsDependants() {
        var pool = pool(1, SHORT);
        Gate gate = cleanup.stubbornGate();
        CompletableFuture<Void> running = CompletableFuture.runAsync(gate, pool);
        CompletableFuture<String> queued = CompletableFuture.supplyAsync(() -> "ran", pool);
        CompletableFuture<Integer> dependant = queued.thenApply(String::length);

        assertTimesOut(running, "still running");
        assertTimesOut(queued, "did not start");
        assertTimesOut(dependant, "did not start");
    }

    /** The interrupted worker may be the one that runs the dependant, as after any task. So there is a second. */
    @Test
    void aDependantThatBlocksDelaysNeitherTheInterruptNorAnotherDeadline() {
        var pool = pool(2, SHORT);
        Gate gate = cleanup.gate();
        Gate inDependant = cleanup.stubbornGate();
        var start = new CompletableFuture<Void>();
        start.thenRunAsync(gate, pool).whenComplete((result, failure) -> inDependant.run());

        start.complete(null);

        inDependant.awaitArrival();
        gate.awaitInterrupt();
        assertTimesOut(pool.submit(cleanup.stubbornGate()), "deadline");
    }

    @Test
    void manyDependantsThatBlockDelayNoOtherStage() {
        var pool = pool(11, SHORT);
        Gate inDependants = cleanup.stubbornGate();
        var start = new CompletableFuture<Void>();
        for (int stage = 0; stage < 10; stage++) {
            start.thenRunAsync(cleanup.gate(), pool).whenComplete((result, failure) -> inDependants.run());
        }
        start.complete(null);
        inDependants.awaitArrivals(10);

        assertTimesOut(CompletableFuture.runAsync(cleanup.stubbornGate(), pool), "deadline");
    }

    @Test
    void aCancelledTaskThatExpiresStillReachesItsCompletionService() throws InterruptedException {
        var pool = pool(1, SHORT);
        stickWorker(pool);
        var service = new ExecutorCompletionService<String>(pool);
        Future<String> cancelled = service.submit(() -> "ran");
        cancelled.cancel(false);

        assertThat(service.poll(10, SECONDS)).isSameAs(cancelled);
    }

    @Test
    void anEntryWithoutADeadlineHidesNoneBehindIt() {
        var pool = pool(1, SHORT);
        stickWorker(pool);
        pool.getQueue().add(NOTHING);

        assertTimesOut(pool.submit(NOTHING), "did not start");
    }

    @Test
    void theListenerHasHeardByTheTimeThePoolTerminates() {
        var pool = pool(1, SHORT);
        pool.execute(cleanup.gate());

        shutDownAndAwait(pool);

        assertThat(heard).singleElement().isInstanceOf(TimeoutException.class);
    }

    @Test
    void aListenerThatBlocksDelaysNoFuture() {
        Gate inListener = cleanup.stubbornGate();
        var pool = pool(options -> options.threads(2).deadline(SHORT).onFailure(failure -> inListener.run()));
        pool.execute(cleanup.stubbornGate());
        inListener.awaitArrival();

        assertTimesOut(pool.submit(cleanup.stubbornGate()), "deadline");
    }

    @Test
    void invokeAllInvokeAnyAndACompletionServiceAreReleased() throws Exception {
        var pool = pool(3, SHORT);
        List<Callable<String>> stuck = List.of(cleanup.stubbornGate().returning("late"));
        var service = new ExecutorCompletionService<String>(pool);

        assertTimesOut(pool.invokeAll(stuck).get(0), "deadline");
        assertThatThrownBy(() -> pool.invokeAny(stuck))
                .isInstanceOf(ExecutionException.class)
                .hasCauseInstanceOf(TimeoutException.class);
        service.submit(stuck.get(0));
        assertTimesOut(service.take(), "deadline");
    }

    @Test
    void anothersFutureIsCancelledAndTheListenerIsToldWhy() throws InterruptedException {
        var pool = pool(1, SHORT);
        stickWorker(pool);
        var foreign = new FutureTask<>(() -> "ran");

        pool.execute(foreign);

        assertThat(nextHeard()).isInstanceOf(TimeoutException.class);
        assertThat(foreign).isCancelled();
    }

    @Test
    void aTaskThatWasCancelledDoesNotCountAsExpired() {
        var pool = pool(1, SHORT);
        stickWorker(pool);
        var cancelled = new FutureTask<>(() -> "ran");
        cancelled.cancel(false);

        pool.execute(cancelled);

        eventually("it leaves the queue", pool.getQueue()::isEmpty);
        assertThat(pool.stats().expired()).isZero();
    }

    @Test
    void removeAndShutdownNowDealInTheCallersOwnTasks() {
        var pool = pool(1, AN_HOUR);
        occupy(pool);
        var removed = new Probe();
        var handedBack = new Probe();
        pool.execute(removed);
        pool.execute(handedBack);
        Future<?> future = pool.submit(NOTHING);

        assertThat(pool.remove(removed)).isTrue();
        assertThat(pool.shutdownNow().toArray()).containsExactly(handedBack, future);
        assertThat(future).isCancelled();
    }

    @Test
    void deadlinesHoldAfterAShutdownAndLetThePoolTerminate() {
        var pool = pool(1, SHORT);
        Future<?> running = pool.submit(cleanup.gate());

        pool.shutdown();

        assertTimesOut(running, "deadline");
        awaitTermination(pool);
    }

    @Test
    void aDecoratorRunsOnceAroundEachTask() {
        var decorated = new AtomicInteger();
        var pool = pool(options -> options.threads(1).deadline(AN_HOUR).taskDecorator(task -> () -> {
            decorated.incrementAndGet();
            task.run();
        }));

        pool.execute(NOTHING);
        resultOf(pool.submit(NOTHING));

        assertThat(decorated).hasValue(2);
    }

    /** The workers come free just as the queued tasks expire, so they find some of those before the patrol does. */
    @Test
    void onlyTasksThatRanCountAsCompleted() {
        var pool = pool(2, SHORT);
        var ran = new AtomicInteger();
        Gate gate = cleanup.gate();
        for (int task = 0; task < 2_000; task++) {
            pool.execute(() -> {
                ran.incrementAndGet();
                gate.run();
            });
        }

        shutDownAndAwait(pool);

        assertThat(pool.stats())
                .returns((long) ran.get(), PoolStats::completed)
                .returns(2_000L - ran.get(), PoolStats::expired);
    }

    @Test
    void aTaskThatOverrunsInItsStagesDependantIsCountedAndReported() throws InterruptedException {
        var pool = pool(1, Duration.ofSeconds(1));
        Gate inDependant = cleanup.gate();
        var start = new CompletableFuture<Void>();
        start.thenRunAsync(NOTHING, pool).thenRun(inDependant);

        start.complete(null);

        inDependant.awaitInterrupt();
        assertThat(nextHeard()).isInstanceOf(TimeoutException.class).hasMessageContaining("dependants");
        assertThat(pool.stats().overran()).isOne();
    }

    @Test
    void whatATaskThrowsAfterItsDeadlineIsAttachedToTheTimeout() {
        var pool = pool(1, SHORT);
        Gate stuck = cleanup.stubbornGate();
        var late = new IllegalStateException("rollback");
        Future<?> future = pool.submit(() -> {
            stuck.run();
            throw late;
        });
        assertTimesOut(future, "still running");

        stuck.open();

        shutDownAndAwait(pool);
        assertThatThrownBy(future::get).cause().hasSuppressedException(late);
    }

    @Test
    void aTaskIsInterruptedOnlyOnce() {
        var task = new DeadlineTask(NOTHING, 0, 1, unused -> {});
        task.started(0);

        task.interruptIfRunning();
        assertThat(Thread.interrupted()).isTrue();
        task.interruptIfRunning();
        assertThat(Thread.interrupted()).isFalse();
    }

    /** Each task ends just about at its deadline, so that the interrupt and the end keep meeting. */
    @Test
    void theInterruptNeverReachesAnotherTask() {
        var pool = pool(options -> options.threads(1)
                .queueCapacity(0)
                .deadline(Duration.ofMillis(1))
                .onFailure(failure -> {}));
        var random = new SplittableRandom(1);
        var interruptedEarly = new AtomicInteger();
        for (int round = 0; round < 500; round++) {
            var submitted = new AtomicLong();
            long length = random.nextLong(900_000, 1_700_000);
            Runnable task = () -> {
                while (System.nanoTime() - submitted.get() < length) {
                    boolean interrupted = Thread.currentThread().isInterrupted();
                    if (interrupted && System.nanoTime() - submitted.get() < 1_000_000) {
                        interruptedEarly.incrementAndGet();
                    }
                }
            };
            while (!accepts(pool, task, submitted)) {
                LockSupport.parkNanos(20_000);
            }
        }

        assertThat(pool.stats().overran()).isPositive();
        assertThat(interruptedEarly).hasValue(0);
    }

    @Test
    void anIdlePoolHasNoThreadForItsDeadlines() {
        var pool = cleanup.manage(
                HeddleExecutor.builder("idle-deadlines").deadline(AN_HOUR).build());
        BooleanSupplier hasThread = () -> Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().startsWith("deadlines-of-idle-deadlines"));
        Gate gate = occupy(pool);
        assertThat(hasThread.getAsBoolean()).isTrue();

        gate.open();

        eventually("the thread ends", () -> !hasThread.getAsBoolean());
    }

    private static boolean accepts(Executor pool, Runnable task, AtomicLong submitted) {
        submitted.set(System.nanoTime());
        try {
            pool.execute(task);
            return true;
        } catch (RejectedExecutionException busy) {
            return false;
        }
    }
}
