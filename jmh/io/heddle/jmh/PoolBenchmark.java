package io.heddle.jmh;

import java.util.concurrent.ExecutorService;
import org.openjdk.jmh.annotations.Param;

/** A benchmark that runs on every {@link Pool}. */
public abstract class PoolBenchmark extends ExecutorBenchmark {
    @Param
    public Pool pool;

    @Override
    ExecutorService newExecutor(int workers) throws Exception {
        return pool.start(workers);
    }
}
