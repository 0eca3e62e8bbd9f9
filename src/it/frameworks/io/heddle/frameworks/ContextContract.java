package io.heddle.frameworks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleScheduledExecutor;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * What a decorator must do for a value that belongs to the submitting thread, whichever library holds it. Each test has
 * a thread of its own, so none needs to clear the value.
 */
abstract class ContextContract extends FrameworkFixture {
    private HeddleExecutor pool;
    private HeddleScheduledExecutor scheduler;

    abstract UnaryOperator<Runnable> decorator();

    abstract void setUser(@Nullable String user);

    abstract @Nullable String user();

    @BeforeEach
    final void buildPools() {
        UnaryOperator<Runnable> decorator = decorator();
        pool = HeddleExecutor.builder("orders").taskDecorator(decorator).build();
        scheduler = HeddleScheduledExecutor.builder("timers")
                .taskDecorator(decorator)
                .build();
        stoppedAfterwards(pool).resize(1, 1);
        stoppedAfterwards(scheduler).resize(1, 1);
    }

    @Test
    final void everySubmissionCarriesItsOwnContextAndNoEarlierOne() throws Exception {
        for (ExecutorService executor : List.<ExecutorService>of(pool, scheduler)) {
            for (Submission submission : Submission.offeredBy(executor)) {
                setUser(submission.name());
                assertThat(submission.observe(executor, this::look)).isEqualTo(new Seen(submission.name(), true));

                setUser(null);
                assertThat(submission.observe(executor, this::look))
                        .as("after %s on %s", submission, executor)
                        .isEqualTo(new Seen(null, true));
            }
        }
    }

    @Test
    final void everyRunOfAPeriodicTaskHasTheContextThatScheduledIt() throws Exception {
        BlockingQueue<Seen> runs = new LinkedBlockingQueue<>();
        setUser("ada");

        scheduler.scheduleAtFixedRate(
                () -> {
                    runs.add(look());
                    setUser("left by a run");
                },
                0,
                1,
                MILLISECONDS);

        assertThat(List.of(runs.take(), runs.take(), runs.take())).containsOnly(new Seen("ada", true));
    }

    @Test
    final void callerThatRunsARefusedTaskGetsItsContextBack() throws Exception {
        pool.resize(1, 1, 0);
        pool.setRejectedExecutionHandler(new CallerRunsPolicy());
        occupyWorker(pool);
        setUser("ada");

        Seen seen = pool.submit(() -> {
                    Seen before = look();
                    setUser("left by the task");
                    return before;
                })
                .get();

        assertThat(seen).isEqualTo(new Seen("ada", false));
        assertThat(user()).isEqualTo("ada");
    }

    @Test
    final void laterStageHasTheContextOfTheThreadThatCompletesTheEarlierOne() throws Exception {
        CompletableFuture<String> earlier = new CompletableFuture<>();
        setUser("chained it");
        CompletableFuture<Seen> later = earlier.thenApplyAsync(unused -> look(), pool);

        setUser("completed it");
        earlier.complete("done");

        assertThat(later.get()).isEqualTo(new Seen("completed it", true));
    }

    private Seen look() {
        return new Seen(user(), Place.here().onWorker());
    }

    private record Seen(@Nullable String user, boolean onWorker) {}
}
