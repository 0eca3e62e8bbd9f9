package io.heddle.internal.task;

import static io.heddle.testing.Tasks.NOTHING;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.testing.OnHeddle;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Probe;
import io.heddle.testing.ShowsJdkFault;
import io.heddle.testing.Subject;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;

/** A {@code CompletableFuture} stage whose task the pool drops is cancelled, and no other stage is. */
class DroppedStageTest extends PoolFixture {
    private ThreadPoolExecutor fullPool(Subject subject, RejectedExecutionHandler handler) {
        var pool = pool(subject, 1, 1).capacity(1).handler(handler).build();
        saturate(pool);
        return pool;
    }

    private static List<CompletableFuture<?>> everyKindOfStage(CompletableFuture<Integer> source, Executor pool) {
        CompletableFuture<Integer> failed = source.thenApply(value -> {
            throw new IllegalStateException();
        });
        return List.of(
                CompletableFuture.supplyAsync(() -> 1, pool),
                CompletableFuture.runAsync(NOTHING, pool),
                source.thenApplyAsync(value -> 2, pool),
                source.thenAcceptAsync(value -> {}, pool),
                source.thenRunAsync(NOTHING, pool),
                source.thenComposeAsync(value -> source, pool),
                source.whenCompleteAsync((value, failure) -> {}, pool),
                source.handleAsync((value, failure) -> 2, pool),
                failed.exceptionallyAsync(failure -> 2, pool),
                failed.exceptionallyComposeAsync(failure -> source, pool),
                source.thenCombineAsync(source, Integer::sum, pool),
                source.thenAcceptBothAsync(source, (one, other) -> {}, pool),
                source.runAfterBothAsync(source, NOTHING, pool),
                source.applyToEitherAsync(source, value -> 2, pool),
                source.acceptEitherAsync(source, value -> {}, pool),
                source.runAfterEitherAsync(source, NOTHING, pool));
    }

    @ShowsJdkFault
    void onTheJdksPoolItNeverCompletes() {
        assertThat(CompletableFuture.runAsync(NOTHING, fullPool(Subject.JDK, new DiscardPolicy())))
                .isNotDone();
    }

    @OnHeddle
    void everyKindIsCancelledWhetherItsSourceCompletedBeforeOrAfter(Subject subject) {
        var pool = fullPool(subject, new DiscardPolicy());
        var source = new CompletableFuture<Integer>();
        CompletableFuture<Integer> bystander = source.thenApply(value -> value + 1);
        List<CompletableFuture<?>> before = everyKindOfStage(source, pool);

        source.complete(1);

        assertThat(before).allMatch(CompletableFuture::isCancelled);
        assertThat(everyKindOfStage(source, pool)).allMatch(CompletableFuture::isCancelled);
        assertThat(bystander).isCompletedWithValue(2);
    }

    @OnHeddle
    void soIsOneThatIsEvictedOrComesAfterAShutdown(Subject subject) {
        var pool = fullPool(subject, new DiscardOldestPolicy());
        CompletableFuture<?> evicted = CompletableFuture.runAsync(NOTHING, pool);
        CompletableFuture<?> dependant = evicted.thenRun(NOTHING);

        pool.execute(NOTHING);
        pool.setRejectedExecutionHandler(new CallerRunsPolicy());
        pool.shutdown();

        assertThat(dependant).isCompletedExceptionally();
        assertThat(CompletableFuture.runAsync(NOTHING, pool)).isCancelled();
    }

    @OnHeddle
    void theUsersFunctionIsNotLookedAt(Subject subject) {
        var touched = new Probe();
        @SuppressWarnings("serial")
        class Watchful implements Runnable, Serializable {
            @Override
            public void run() {}

            private Object writeReplace() {
                touched.run();
                return this;
            }
        }

        assertThat(CompletableFuture.runAsync(new Watchful(), fullPool(subject, new DiscardPolicy())))
                .isCancelled();
        assertThat(touched.runs()).isZero();
    }
}
