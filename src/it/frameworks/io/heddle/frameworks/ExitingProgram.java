package io.heddle.frameworks;

import com.google.common.util.concurrent.MoreExecutors;
import io.heddle.HeddleExecutor;
import io.heddle.HeddleQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

/** Returns from {@code main} with a backlog that cannot move until Guava's hook shuts the pool down. */
final class ExitingProgram {
    private ExitingProgram() {}

    public static void main(String[] arguments) {
        CompletableFuture<Void> shutDown = new CompletableFuture<>();
        HeddleExecutor pool = new HeddleExecutor(1, 1, 0, TimeUnit.SECONDS, new HeddleQueue<>()) {
            @Override
            public void shutdown() {
                super.shutdown();
                shutDown.complete(null);
            }
        };
        ExecutorService jobs = MoreExecutors.getExitingExecutorService(pool);
        jobs.execute(shutDown::join);
        jobs.execute(() ->
                System.out.println("backlog ran on a worker: " + Place.here().onWorker()));
        System.out.println("main returns");
    }
}
