package io.heddle.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Warmup;

/** A scheduler used as a plain pool. */
@Warmup(iterations = 3, time = 1)
public class ZeroDelay extends SchedulerBenchmark {
    @Benchmark
    @OperationsPerInvocation(TinyTaskProducer.TASKS)
    @Workload(
            title = "Zero-delay `execute` on a scheduler, 1 producer, 2 workers",
            headline = "Scheduler, zero-delay execute",
            workers = 2)
    public void execute(TinyTaskProducer producer) throws InterruptedException {
        producer.batch.runOn(timers);
    }

    @Benchmark
    @OperationsPerInvocation(TinyTaskProducer.TASKS)
    @Workload(title = "Zero-delay `submit` on a scheduler, 1 producer, 2 workers", workers = 2)
    public void submit(TinyTaskProducer producer) throws InterruptedException {
        producer.batch.runOn(timers::submit);
    }
}
