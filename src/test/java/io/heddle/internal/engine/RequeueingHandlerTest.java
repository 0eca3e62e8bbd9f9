package io.heddle.internal.engine;

import static io.heddle.testing.Waits.awaitCompleted;
import static io.heddle.testing.Waits.awaitParked;
import static io.heddle.testing.Waits.awaitPoolSize;
import static io.heddle.testing.Waits.awaitTermination;
import static io.heddle.testing.Waits.eventually;
import static io.heddle.testing.Waits.shutDownAndAwait;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.heddle.HeddleExecutor;
import io.heddle.testing.Caller;
import io.heddle.testing.Gate;
import io.heddle.testing.OnHeddle;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.PoolRecipe;
import io.heddle.testing.Probe;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import io.heddle.testing.Twin;
import io.heddle.testing.Waits;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;

/** A handler that puts its task into {@code getQueue()}, the usual way to make submitters wait, strands nothing. */
class RequeueingHandlerTest extends PoolFixture {
    /** Thirty times the keep-alive: ample for a worker that is going to retire. */
    private static final Duration CHANCE_TO_RETIRE = Duration.ofMillis(30);

    private final Gate inHandler = cleanup.gate();
    private final Probe task = new Twin();

    @ShowsJdkFault
    void theJdkStrandsATaskPutAfterTheLastWorkerRetired() {
        var pool = requeueing(pool(Subject.JDK, 0, 1).capacity(1));
        Gate busy = saturate(pool);
        var submitter = submitAndHoldInTheHandler(pool);

        busy.open();
        eventually(
                "every worker retires",
                () -> pool.getCompletedTaskCount() == 2 && threads.alive().isEmpty());
        inHandler.open();

        assertThat(submitter.thrown()).isNull();
        assertThat(pool.getPoolSize()).isZero();
        assertThat(pool.getQueue()).containsExactly(task);
    }

    @OnHeddle
    void aTaskPutAfterTheKeepAliveHasPassedRuns(Subject subject) {
        assertALatePutRuns(requeueing(pool(subject, 0, 1).capacity(1)));
    }

    @OnHeddle
    void aTaskPutAfterCoreThreadsCouldTimeOutRuns(Subject subject) {
        var pool = requeueing(pool(subject, 1, 1).capacity(1));
        pool.allowCoreThreadTimeOut(true);

        assertALatePutRuns(pool);
    }

    @Test
    void aPutIntoASynchronousQueueReturns() {
        assertALatePutRuns(requeueing(pool(Subject.HEDDLE, 0, 1).queue(new SynchronousQueue<>())));
    }

    private void assertALatePutRuns(ThreadPoolExecutor pool) {
        Gate busy = saturate(pool);
        var submitter = submitAndHoldInTheHandler(pool);

        busy.open();
        assertThat(Waits.diesWithin(CHANCE_TO_RETIRE, busy.awaitArrival()))
                .as("the last worker retires")
                .isFalse();
        inHandler.open();

        assertThat(submitter.thrown()).isNull();
        task.awaitRun();
        awaitPoolSize(pool, 0);
    }

    @ShowsJdkFault
    void theJdkTerminatesUnderAHandlerAndThenAcceptsItsTask() {
        var pool = requeueing(pool(Subject.JDK, 1, 1).capacity(1));
        Gate busy = saturate(pool);
        var submitter = submitAndHoldInTheHandler(pool);

        busy.open();
        shutDownAndAwait(pool);
        inHandler.open();

        assertThat(submitter.thrown()).isNull();
        assertThat(pool.getQueue()).containsExactly(task);
    }

    @OnHeddle
    void terminationWaitsForAHandlerEnteredBeforeShutdown(Subject subject) throws Exception {
        assertAPutAfterShutdownRuns(requeueing(pool(subject, 1, 1).capacity(1)));
    }

    @Test
    void aPutIntoASynchronousQueueReturnsAfterShutdownToo() throws Exception {
        assertAPutAfterShutdownRuns(requeueing(pool(Subject.HEDDLE, 0, 1).queue(new SynchronousQueue<>())));
    }

    private void assertAPutAfterShutdownRuns(ThreadPoolExecutor pool) throws InterruptedException {
        Gate busy = saturate(pool);
        var submitter = submitAndHoldInTheHandler(pool);

        pool.shutdown();
        busy.open();
        assertThat(pool.awaitTermination(CHANCE_TO_RETIRE.toMillis(), MILLISECONDS))
                .isFalse();
        inHandler.open();

        assertThat(submitter.thrown()).isNull();
        awaitTermination(pool);
        assertThat(task.runs()).isOne();
    }

    @OnHeddle
    void aHandlerThatThrowsNoLongerHoldsUpTermination(Subject subject) {
        var pool = pool(subject, 1, 1)
                .capacity(1)
                .handler((rejected, executor) -> {
                    inHandler.run();
                    throw new IllegalStateException();
                })
                .build();
        Gate busy = saturate(pool);
        var submitter = submitAndHoldInTheHandler(pool);
        pool.shutdown();
        busy.open();
        awaitCompleted(pool, 2);
        threads.awaitAllParked();

        inHandler.open();

        assertThat(submitter.thrown()).isInstanceOf(IllegalStateException.class);
        awaitTermination(pool);
    }

    @OnHeddle
    void aTaskPutAfterShutdownNowIsWithdrawnAndRejected(Subject subject) {
        var pool = requeueing(pool(subject, 1, 1).capacity(1));
        saturate(pool);
        var submitter = submitAndHoldInTheHandler(pool);

        pool.shutdownNow();
        // A worker that is still inside take could otherwise fetch the task, which is a legitimate fate too.
        threads.made().forEach(Waits::awaitDeath);
        inHandler.open();

        assertThat(submitter.thrown()).isInstanceOf(RejectedExecutionException.class);
        assertThat(pool.getQueue()).isEmpty();
        awaitTermination(pool);
        assertThat(task.runs()).isZero();
    }

    @OnHeddle
    void aTaskPutIntoATerminatedPoolIsWithdrawnAndRejected(Subject subject) {
        var pool = requeueing(pool(subject, 1, 1));
        inHandler.open();
        pool.shutdown();
        var equalTask = new Twin();
        pool.getQueue().add(equalTask);

        assertThatThrownBy(() -> pool.execute(task)).isInstanceOf(RejectedExecutionException.class);

        assertThat(pool.getQueue()).singleElement().isSameAs(equalTask);
    }

    @OnHeddle
    void aTaskPutIntoAPoolThatIsShuttingDownRunsOrIsRejected(Subject subject) {
        var pool = requeueing(pool(subject, 1, 1));
        inHandler.open();
        Gate busy = occupy(pool);
        pool.shutdown();

        Throwable thrown = catchThrowable(() -> pool.execute(task));
        busy.open();
        awaitTermination(pool);

        assertThat(task.runs()).isEqualTo(thrown instanceof RejectedExecutionException ? 0 : 1);
    }

    private ThreadPoolExecutor requeueing(PoolRecipe recipe) {
        return recipe.keepAliveMillis(1)
                .handler((rejected, executor) -> {
                    inHandler.run();
                    try {
                        executor.getQueue().put(rejected);
                    } catch (InterruptedException e) {
                        throw new IllegalStateException(e);
                    }
                })
                .build();
    }

    private Caller<?> submitAndHoldInTheHandler(ThreadPoolExecutor pool) {
        var submitter = cleanup.runInBackground(() -> pool.execute(task));
        inHandler.awaitArrival();
        return submitter;
    }

    @Test
    void aRejectionDuringShutdownNowLeavesAnEarlierSubmissionOfTheSameTaskToBeHandedBack() {
        Gate draining = cleanup.stubbornGate();
        var queue = new LinkedBlockingQueue<Runnable>() {
            @Override
            public int drainTo(Collection<? super Runnable> target) {
                draining.run();
                return super.drainTo(target);
            }
        };
        var pool = cleanup.manage(new HeddleExecutor(1, 1, 0, SECONDS, queue, threads, (task, refusing) -> {}));
        occupy(pool);
        var task = new Probe();
        pool.execute(task);
        Caller<List<Runnable>> stopping = cleanup.inBackground(pool::shutdownNow);
        draining.awaitArrival();

        Caller<Object> late = cleanup.runInBackground(() -> pool.execute(task));
        awaitParked(late.thread());
        draining.open();

        late.result();
        assertThat(stopping.result()).containsExactly(task);
    }
}
