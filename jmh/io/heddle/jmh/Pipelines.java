package io.heddle.jmh;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** {@link CompletableFuture} pipelines, each of whose stages is a task that the stage before it submits. */
public class Pipelines extends PoolBenchmark {
    private static final int PIPELINES = 1_000;
    private static final int STAGES = 8;

    @Benchmark
    @OperationsPerInvocation(PIPELINES * STAGES)
    @Workload(
            title = "`CompletableFuture` pipelines of 8 stages, 8 workers",
            workers = 8,
            headline = "CompletableFuture pipelines")
    public void stages() {
        List<CompletableFuture<Integer>> results = new ArrayList<>(PIPELINES);
        for (int pipeline = 0; pipeline < PIPELINES; pipeline++) {
            CompletableFuture<Integer> result = CompletableFuture.supplyAsync(() -> 1, executor);
            for (int stage = 1; stage < STAGES; stage++) {
                result = result.thenApplyAsync(count -> count + 1, executor);
            }
            results.add(result);
        }
        for (CompletableFuture<Integer> result : results) {
            if (result.join() != STAGES) {
                throw new IllegalStateException("A pipeline ran " + result.join() + " stages");
            }
        }
    }
}
