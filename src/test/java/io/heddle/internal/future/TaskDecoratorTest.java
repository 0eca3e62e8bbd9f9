package io.heddle.internal.future;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Tasks.failing;
import static io.heddle.testing.Tasks.sneakyThrow;
import static io.heddle.testing.Tasks.throwing;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.heddle.Rejections;
import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import io.heddle.testing.Probe;
import io.heddle.testing.Waits;
import io.heddle.testing.builder.BothQueuesFixture;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import io.heddle.testing.builder.RequestContext;
import io.heddle.testing.builder.Submission;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The decorator is called once for each task, on the submitting thread, however the task is submitted. */
class TaskDecoratorTest extends BothQueuesFixture {
    private final RequestContext context = new RequestContext();
    private final CompletableFuture<List<String>> seen = new CompletableFuture<>();

    private void look() {
        seen.complete(RequestContext.carried());
    }

    private void assertThatItWasDecoratedOnce() {
        assertThat(resultOf(seen)).containsExactly("request");
        assertThat(context.calls()).isOne();
    }

    @ParameterizedTest
    @EnumSource
    void onAPool(Submission submission) throws Exception {
        var pool = pool(options -> options.taskDecorator(context));

        RequestContext.during("request", () -> submission.submit(pool, this::look));

        assertThatItWasDecoratedOnce();
    }

    @ParameterizedTest
    @EnumSource
    void onAScheduler(Submission submission) throws Exception {
        var scheduler = scheduler(options -> options.taskDecorator(context));

        RequestContext.during("request", () -> submission.submit(scheduler, this::look));

        assertThatItWasDecoratedOnce();
    }

    @ParameterizedTest
    @EnumSource
    void afterWaitingForRoom(Submission submission) {
        submitToAFullPool(submission, Rejections.blockFor(AN_HOUR));

        assertThat(resultOf(seen)).containsExactly("request");
        assertThat(context.calls())
                .as("calls for the blocking task and this one")
                .isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource
    void afterWaitingForRoomInAHandlerThatDelegates(Submission submission) {
        RejectedExecutionHandler blocking = Rejections.blockFor(AN_HOUR);
        var rejections = new Probe();

        submitToAFullPool(submission, (task, full) -> {
            rejections.run();
            blocking.rejectedExecution(task, full);
        });

        assertThat(resultOf(seen)).containsExactly("request");
        assertThat(context.calls())
                .as("calls for the blocking task and this one")
                .isEqualTo(2);
        assertThat(rejections.runs()).isOne();
    }

    private void submitToAFullPool(Submission submission, RejectedExecutionHandler handler) {
        var pool = pool(
                options -> options.threads(1).queueCapacity(0).whenFull(handler).taskDecorator(context));
        Gate gate = occupy(pool);
        Caller<?> submitter =
                cleanup.inBackground(() -> RequestContext.during("request", () -> submission.submit(pool, this::look)));
        awaitParked(submitter.thread());
        gate.open();
        submitter.result();
    }

    @Test
    void afterTheOldestTaskWasDiscarded() throws Exception {
        var pool = pool(options -> options.threads(1)
                .queueCapacity(1)
                .whenFull(new DiscardOldestPolicy())
                .taskDecorator(context));
        Gate gate = occupy(pool);
        var oldest = new FutureTask<>(NOTHING, null);
        pool.execute(oldest);

        RequestContext.during("request", () -> Submission.EXECUTE.submit(pool, this::look));
        gate.open();

        assertThat(resultOf(seen)).containsExactly("request");
        assertThat(context.calls()).isEqualTo(3);
        assertThat((Future<?>) oldest).isCancelled();
    }

    @Test
    void forADelayedRunnable() throws Exception {
        var scheduler = scheduler(options -> options.taskDecorator(context));

        RequestContext.during("request", () -> scheduler.schedule(this::look, 1, MILLISECONDS));

        assertThatItWasDecoratedOnce();
    }

    @Test
    void forADelayedCallable() throws Exception {
        var scheduler = scheduler(options -> options.taskDecorator(context));

        RequestContext.during("request", () -> scheduler.schedule(Executors.callable(this::look), 1, MILLISECONDS));

        assertThatItWasDecoratedOnce();
    }

    @ParameterizedTest(name = "at a fixed rate: {0}")
    @ValueSource(booleans = {true, false})
    void forAllTheRunsOfAPeriodicTask(boolean atFixedRate) throws Exception {
        var scheduler = scheduler(options -> options.taskDecorator(context));
        List<List<String>> runs = new CopyOnWriteArrayList<>();
        Runnable task = () -> runs.add(RequestContext.carried());

        RequestContext.during(
                "request",
                () -> atFixedRate
                        ? scheduler.scheduleAtFixedRate(task, 0, 1, MILLISECONDS)
                        : scheduler.scheduleWithFixedDelay(task, 0, 1, MILLISECONDS));

        eventually("three runs", () -> runs.size() >= 3);
        assertThat(List.copyOf(runs)).containsOnly(List.of("request"));
        assertThat(context.calls()).isOne();
    }

    @OnBothKinds
    void forEachTaskOfInvokeAll(Kind kind) throws Exception {
        var pool = pool(kind, 2, options -> options.taskDecorator(context));
        List<Callable<List<String>>> tasks = Collections.nCopies(3, RequestContext::carried);

        var futures = RequestContext.during("request", () -> pool.invokeAll(tasks));

        assertThat(futures).map(Waits::resultOf).containsOnly(List.of("request"));
        assertThat(context.calls()).isEqualTo(3);
    }

    @OnBothKinds
    void forAFutureThatAnotherPoolMade(Kind kind) throws Exception {
        var other = pool(options -> options.threads(1));
        occupy(other);
        var moved = (Runnable) other.submit(this::look);
        other.remove(moved);
        var pool = pool(kind, 1, options -> options.taskDecorator(context));

        RequestContext.during("request", () -> Submission.EXECUTE.submit(pool, moved));

        assertThatItWasDecoratedOnce();
    }

    @OnBothKinds
    void itIsInsideTheFutureSoItSeesTheFailureAndEndsBeforeGetReturns(Kind kind) {
        var failure = new IOException("planted: the task fails");
        List<Throwable> caught = new CopyOnWriteArrayList<>();
        var pool = pool(
                kind,
                1,
                options -> options.taskDecorator(task -> () -> {
                    Throwable thrown = catchThrowable(task::run);
                    caught.add(thrown);
                    throw sneakyThrow(thrown);
                }));

        assertThatThrownBy(pool.submit(failing(failure))::get).cause().isSameAs(failure);
        assertThatThrownBy(pool.submit(throwing(failure))::get).cause().isSameAs(failure);

        assertThat(caught).containsExactly(failure, failure);
    }

    @OnBothKinds
    void resultsPassThrough(Kind kind) {
        var pool = pool(kind, 1, options -> options.taskDecorator(context));

        assertThat(resultOf(pool.submit(() -> "called"))).isEqualTo("called");
        assertThat(resultOf(pool.submit(NOTHING, "given"))).isEqualTo("given");
        assertThat(resultOf(pool.submit(() -> (String) null))).isNull();
    }

    @OnBothKinds
    void aCallableThatTheDecoratorSkipsFailsInPlaceOfHanging(Kind kind) {
        var pool = pool(kind, 1, options -> options.taskDecorator(task -> NOTHING));

        assertThatThrownBy(() -> resultOf(pool.submit(() -> "result")))
                .isInstanceOf(ExecutionException.class)
                .hasMessageContaining("taskDecorator did not run");
    }

    @OnBothKinds
    void whatTheDecoratorThrowsReachesTheSubmitterAndNothingIsQueued(Kind kind) {
        var failure = new IllegalStateException("planted: the decorator fails");
        var pool = pool(
                kind,
                1,
                options -> options.taskDecorator(task -> {
                    throw failure;
                }));

        for (Submission submission : Submission.values()) {
            assertThatThrownBy(() -> submission.submit(pool, NOTHING))
                    .as("%s", submission)
                    .isSameAs(failure);
        }
        assertThat(pool.getTaskCount()).isZero();
    }

    @OnBothKinds
    void aDecoratorThatReturnsNullIsNamed(Kind kind) {
        var pool = pool(kind, 1, options -> options.taskDecorator(task -> null));

        for (Submission submission : Submission.values()) {
            assertThatNullPointerException()
                    .as("%s", submission)
                    .isThrownBy(() -> submission.submit(pool, NOTHING))
                    .withMessageContaining("taskDecorator");
        }
    }

    @OnBothKinds
    void ifItThrowsFirstAStageFailsAndAnotherFutureIsCancelled(Kind kind) {
        var broken = new IllegalStateException("no context");
        var pool = cleanup.manage(
                Kind.build(kind.builder("orders", 1).onFailure(failure -> {}).taskDecorator(task -> () -> {
                    throw broken;
                })));
        var foreign = new FutureTask<>(NOTHING, null);

        pool.execute(foreign);

        assertThatThrownBy(CompletableFuture.runAsync(NOTHING, pool)::join).hasCause(broken);
        assertThat((Future<?>) foreign).isCancelled();
    }

    @OnBothKinds
    void ifItSkipsAStageThatFails(Kind kind) {
        var pool = cleanup.manage(Kind.build(kind.builder("orders", 1).taskDecorator(task -> NOTHING)));

        assertThatThrownBy(CompletableFuture.runAsync(NOTHING, pool)::join)
                .hasMessageContaining("taskDecorator did not run");
    }
}
