package io.heddle.jmh;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What a task costs in CPU time when a large pool is mostly idle. The producer's time counts too, because it pays for
 * waking a worker; that includes its sleeps between tasks, which cost the same for every pool.
 *
 * <p>JMH's own score only confirms the pace.
 */
@Warmup(iterations = 4, time = 1, timeUnit = TimeUnit.SECONDS)
public class PacedTasks extends PoolBenchmark {
    private static final int TASKS = 500;
    private static final int TASKS_PER_SECOND = 5_000;

    private final Batch batch = Batch.ofTinyTasks(TASKS);

    @Benchmark
    @OperationsPerInvocation(TASKS)
    @OutputTimeUnit(TimeUnit.SECONDS)
    @Workload(
            title = "Tasks per CPU second at 5,000 tasks/s, 64 workers",
            headline = "Tasks per CPU second, light load",
            workers = 64,
            metrics = Metric.TASKS_PER_CPU_SECOND)
    public void trickle(CpuCounters counters) throws InterruptedException {
        counters.measure(TASKS, poolCpuClock, () -> {
            Pace pace = new Pace(TASKS_PER_SECOND);
            batch.runOn(task -> {
                pace.awaitTurn();
                executor.execute(task);
            });
        });
    }
}
