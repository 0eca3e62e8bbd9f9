package io.heddle.frameworks;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListenableFuture;
import com.google.common.util.concurrent.ListeningExecutorService;
import com.google.common.util.concurrent.ListeningScheduledExecutorService;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.internal.InternalFutures;
import io.heddle.HeddleExecutor;
import io.heddle.HeddleScheduledExecutor;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import org.junit.jupiter.api.Test;

class GuavaTest extends FrameworkFixture {
    private final HeddleExecutor pool =
            stoppedAfterwards(HeddleExecutor.builder("jobs").threads(1).build());
    private final HeddleScheduledExecutor scheduler =
            stoppedAfterwards(HeddleScheduledExecutor.builder("timers").build());

    @Test
    void exitingExecutorsRunOnDaemonWorkersThatKeepTheirNames() throws Exception {
        ExecutorService jobs = MoreExecutors.getExitingExecutorService(pool);
        ScheduledExecutorService timers = MoreExecutors.getExitingScheduledExecutorService(scheduler);

        assertThat(jobs.submit(Place::here).get()).isEqualTo(new Place(true, "jobs-1", true));
        assertThat(timers.schedule(Place::here, 1, MILLISECONDS).get()).isEqualTo(new Place(true, "timers-1", true));
    }

    @Test
    void workerThatStartedBeforeTheWrappingIsNoDaemon() throws Exception {
        pool.prestartAllCoreThreads();

        ExecutorService jobs = MoreExecutors.getExitingExecutorService(pool);

        assertThat(jobs.submit(Place::here).get()).isEqualTo(new Place(true, "jobs-1", false));
    }

    @Test
    void exitingExecutorFinishesItsBacklogAndLetsTheProgramExit() throws Exception {
        List<String> output = ChildProcess.run(
                ExitingProgram.class, List.of(MoreExecutors.class, InternalFutures.class), List.of(), Map.of());

        assertThat(output).containsSubsequence("main returns", "backlog ran on a worker: true");
    }

    @Test
    void listeningExecutorsRunTasksAndListenersOnWorkers() throws Exception {
        ListeningExecutorService jobs = MoreExecutors.listeningDecorator(pool);
        ListeningScheduledExecutorService timers = MoreExecutors.listeningDecorator(scheduler);

        ListenableFuture<Place> timer = timers.schedule(Place::here, 1, MILLISECONDS);
        ListenableFuture<Place> listener = Futures.transform(timer, unused -> Place.here(), jobs);

        assertThat(jobs.submit(Place::here).get()).matches(place -> place.isWorkerOf("jobs"));
        assertThat(timer.get()).matches(place -> place.isWorkerOf("timers"));
        assertThat(listener.get()).matches(place -> place.isWorkerOf("jobs"));
    }

    @Test
    void cancellingAListenableTimerRemovesIt() {
        ListenableFuture<Place> timer =
                MoreExecutors.listeningDecorator(scheduler).schedule(Place::here, 1, HOURS);
        assertThat(scheduler.getQueue()).hasSize(1);

        timer.cancel(false);

        assertThat(scheduler.getQueue()).isEmpty();
    }

    @Test
    void listenableFutureThatIsDiscardedOrNeverRunsIsCancelled() throws Exception {
        pool.resize(1, 1, 1);
        pool.setRejectedExecutionHandler(new DiscardPolicy());
        ListeningExecutorService jobs = MoreExecutors.listeningDecorator(pool);
        occupyWorker(pool);

        ListenableFuture<Place> queued = jobs.submit(Place::here);
        assertThat(jobs.submit(Place::here)).isCancelled();
        assertThat(queued).isNotDone();

        jobs.shutdownNow();
        assertThat(queued).isCancelled();
    }

    @Test
    void listenableTimerIsOutOfThePoolsSightAtShutdown() throws Exception {
        ListenableFuture<Place> timer =
                MoreExecutors.listeningDecorator(scheduler).schedule(Place::here, 1, HOURS);

        assertThat(scheduler.shutdownNow()).hasSize(1);

        assertTerminates(scheduler);
        assertThat(timer).isNotDone();
    }
}
