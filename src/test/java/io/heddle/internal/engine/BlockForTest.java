package io.heddle.internal.engine;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.resultOf;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleQueue;
import io.heddle.Rejections;
import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.builder.BuilderFixture;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Back-pressure, on pools from the builder and from the constructors, with every kind of queue that can be full. */
@ParameterizedClass
@EnumSource(BlockForTest.Setup.class)
class BlockForTest extends BuilderFixture {
    enum Setup {
        BUILDER(1),
        BUILDER_WITHOUT_CAPACITY(0),
        WORK_STEALING(1),
        WORK_STEALING_WITHOUT_CAPACITY(0),
        BUILDER_WITH_A_JDK_QUEUE(1),
        HEDDLE_QUEUE(1),
        ARRAY_QUEUE(1),
        LINKED_QUEUE(1),
        LINKED_DEQUE(1),
        SYNCHRONOUS_QUEUE(0);

        final int capacity;

        Setup(int capacity) {
            this.capacity = capacity;
        }
    }

    private final Setup setup;
    private final Probe task = new Probe();

    BlockForTest(Setup setup) {
        this.setup = setup;
    }

    private HeddleExecutor poolOfOne(Duration timeout) {
        RejectedExecutionHandler handler = Rejections.blockFor(timeout);
        return switch (setup) {
            case BUILDER, BUILDER_WITHOUT_CAPACITY ->
                pool(options -> options.threads(1).queueCapacity(setup.capacity).whenFull(handler));
            case WORK_STEALING, WORK_STEALING_WITHOUT_CAPACITY ->
                pool(options -> options.threads(1)
                        .workStealing()
                        .queueCapacity(setup.capacity)
                        .whenFull(handler));
            case BUILDER_WITH_A_JDK_QUEUE ->
                pool(options ->
                        options.threads(1).queue(new ArrayBlockingQueue<>(1)).whenFull(handler));
            case HEDDLE_QUEUE -> construct(new HeddleQueue<>(1), handler);
            case ARRAY_QUEUE -> construct(new ArrayBlockingQueue<>(1), handler);
            case LINKED_QUEUE -> construct(new LinkedBlockingQueue<>(1), handler);
            case LINKED_DEQUE -> construct(new LinkedBlockingDeque<>(1), handler);
            case SYNCHRONOUS_QUEUE -> construct(new SynchronousQueue<>(), handler);
        };
    }

    private HeddleExecutor construct(BlockingQueue<Runnable> queue, RejectedExecutionHandler handler) {
        return cleanup.manage(new HeddleExecutor(1, 1, 1, HOURS, queue, threads, handler));
    }

    private Caller<Object> blockedSubmitter(Executor pool) {
        Caller<Object> submitter = cleanup.runInBackground(() -> pool.execute(task));
        awaitParked(submitter.thread());
        assertThat(submitter.outcome()).isNotDone();
        return submitter;
    }

    private void assertThatTheTaskRan(int times, ExecutorService pool, Gate gate) {
        gate.open();
        shutDownAndAwait(pool);
        assertThat(task.runs()).isEqualTo(times);
    }

    @Test
    void theSubmitterWaitsUntilThereIsRoomAndItsTaskRunsOnAWorker() {
        var pool = poolOfOne(ChronoUnit.FOREVER.getDuration());
        Gate gate = saturate(pool);
        Caller<Object> submitter = blockedSubmitter(pool);

        gate.open();

        assertThat(submitter.thrown()).isNull();
        assertThat(task.awaitRun()).isIn(threads.made());
        assertThatTheTaskRan(1, pool, gate);
    }

    @Test
    void everyTaskOfManyProducersRunsOnce() {
        var pool = poolOfOne(AN_HOUR);

        atOnce(4, Executors.callable(() -> IntStream.range(0, 100).forEach(number -> pool.execute(task))));

        shutDownAndAwait(pool);
        assertThat(task.runs()).isEqualTo(400);
    }

    @Test
    void theWholeOfAdmissionIsRetriedSoALargerPoolTakesTheTask() {
        var pool = poolOfOne(AN_HOUR);
        saturate(pool);
        Caller<Object> submitter = blockedSubmitter(pool);

        pool.resize(1, 2);

        assertThat(submitter.thrown()).isNull();
        assertThat(task.awaitRun()).isSameAs(threads.made().get(1));
    }

    @Test
    void itRejectsWhenTheTimeIsUpAndNoSooner() {
        var timeout = Duration.ofMillis(10);
        var pool = poolOfOne(timeout);
        Gate gate = saturate(pool);
        long start = System.nanoTime();

        assertThatThrownBy(() -> pool.execute(task))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContainingAll("it is full", "after a wait of 10 ms");

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(timeout);
        assertThatTheTaskRan(0, pool, gate);
    }

    @ParameterizedTest(name = "shutdownNow: {0}")
    @ValueSource(booleans = {false, true})
    void aShutdownRejectsEveryWaitingSubmitter(boolean now) {
        var pool = poolOfOne(AN_HOUR);
        Gate gate = saturate(pool);
        List<Caller<Object>> submitters = List.of(blockedSubmitter(pool), blockedSubmitter(pool));

        if (now) {
            pool.shutdownNow();
        } else {
            pool.shutdown();
        }

        assertThat(submitters)
                .allSatisfy(submitter -> assertThat(submitter.thrown())
                        .isInstanceOf(RejectedExecutionException.class)
                        .hasMessageContaining("it is shut down"));
        assertThatThrownBy(() -> pool.execute(task)).hasMessageContaining("it is shut down");
        assertThatTheTaskRan(0, pool, gate);
    }

    @Test
    void anInterruptRejectsAndStaysSet() {
        var pool = poolOfOne(AN_HOUR);
        Gate gate = saturate(pool);
        Caller<Boolean> submitter = cleanup.inBackground(() -> {
            assertThatThrownBy(() -> pool.execute(task))
                    .isInstanceOf(RejectedExecutionException.class)
                    .hasMessageContaining("interrupted");
            return Thread.interrupted();
        });
        awaitParked(submitter.thread());

        submitter.thread().interrupt();

        assertThat(submitter.result()).as("the interrupt flag").isTrue();
        assertThatTheTaskRan(0, pool, gate);
    }

    @Test
    void thePoolsOwnWorkerIsRejectedAtOnce() {
        var pool = poolOfOne(AN_HOUR);

        Future<Throwable> outcome = pool.submit(() -> {
            IntStream.range(0, setup.capacity).forEach(number -> pool.execute(NOTHING));
            return catchThrowable(() -> pool.execute(task));
        });

        assertThat(resultOf(outcome))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("its own worker");
    }

    @Test
    void anotherPoolsWorkerWaits() {
        var pool = poolOfOne(AN_HOUR);
        Gate gate = saturate(pool);
        var upstream = new Probe();
        Future<?> handedOver = poolOfOne(AN_HOUR).submit(() -> {
            upstream.run();
            pool.execute(task);
        });
        awaitParked(upstream.awaitRun());

        gate.open();

        resultOf(handedOver);
        assertThatTheTaskRan(1, pool, gate);
    }

    @Test
    void aHandlerOfYourOwnCanDelegateToIt() {
        var pool = poolOfOne(AN_HOUR);
        RejectedExecutionHandler blocking = pool.getRejectedExecutionHandler();
        var rejections = new Probe();
        pool.setRejectedExecutionHandler((refused, full) -> {
            rejections.run();
            blocking.rejectedExecution(refused, full);
        });
        Gate gate = saturate(pool);
        Caller<Object> submitter = blockedSubmitter(pool);

        gate.open();

        assertThat(submitter.thrown()).isNull();
        assertThat(rejections.runs()).isOne();
        assertThatTheTaskRan(1, pool, gate);
    }
}
