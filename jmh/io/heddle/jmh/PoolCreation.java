package io.heddle.jmh;

import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/** Making a pool, which has to find the line that makes it, and shutting it down unused. */
@Warmup(iterations = 4, time = 1)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class PoolCreation extends SuiteDefaults {
    @Param
    public Maker pool;

    @Benchmark
    @Workload(title = "Making a pool and shutting it down")
    public ThreadPoolExecutor makeAndShutDown() {
        ThreadPoolExecutor made = pool.fixed(2, 100, Thread::new);
        made.shutdown();
        return made;
    }
}
