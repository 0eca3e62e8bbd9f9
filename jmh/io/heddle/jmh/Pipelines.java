package io.heddle.jmh;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** {@link CompletableFuture} pipelines, each of whose stages is a task that the stage before it submits. */
public class Pipelines extends FloodBenchmark {
    private static final int PIPELINES = 1_000;
    private static final int STAGES = 8;
    private static final int LOOPS = 64;
    private static final int TURNS = 200;

    /** Each stage adds the next when it runs, as a loop in asynchronous code does. */
    @Benchmark
    @OperationsPerInvocation(LOOPS * TURNS)
    @Workload(
            title = "`CompletableFuture` pipelines that extend themselves, 8 workers",
            workers = 8,
            headline = "CompletableFuture, stage by stage")
    public void extending() {
        Stream.generate(() -> loop(TURNS)).limit(LOOPS).toList().forEach(CompletableFuture::join);
    }

    private CompletableFuture<Integer> loop(int turns) {
        return CompletableFuture.supplyAsync(() -> turns - 1, executor)
                .thenCompose(left -> left == 0 ? CompletableFuture.completedFuture(0) : loop(left));
    }

    @Benchmark
    @OperationsPerInvocation(PIPELINES * STAGES)
    @Workload(
            title = "`CompletableFuture` pipelines of 8 stages built by one thread, 8 workers",
            workers = 8,
            headline = "CompletableFuture, built ahead")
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
