package example;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Uses both pools, and prints where its tasks ran and which module Heddle is in. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws InterruptedException, ExecutionException {
        HeddleExecutor pool = HeddleExecutor.builder("consumer").build();
        ScheduledExecutorService scheduler = HeddleExecutors.newSingleThreadScheduledExecutor();
        try {
            String thread = scheduler
                    .schedule(() -> pool.submit(() -> Thread.currentThread().getName()), 20, TimeUnit.MILLISECONDS)
                    .get()
                    .get();
            System.out.println(thread + " " + pool.diagnose() + " "
                    + HeddleExecutor.class.getModule().getName());
        } finally {
            pool.shutdown();
            scheduler.shutdown();
        }
    }
}
