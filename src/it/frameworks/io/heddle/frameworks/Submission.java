package io.heddle.frameworks;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;

/** Every way to give a pool a task. */
enum Submission {
    EXECUTE,
    SUBMIT_RUNNABLE,
    SUBMIT_WITH_RESULT,
    SUBMIT_CALLABLE,
    INVOKE_ALL,
    TIMED_INVOKE_ALL,
    INVOKE_ANY,
    TIMED_INVOKE_ANY,
    COMPLETION_SERVICE,
    COMPLETION_SERVICE_OVER_EXECUTOR,
    RUN_ASYNC,
    SCHEDULE_RUNNABLE,
    SCHEDULE_CALLABLE,
    FIXED_RATE,
    FIXED_DELAY;

    static Set<Submission> offeredBy(ExecutorService pool) {
        return EnumSet.range(EXECUTE, pool instanceof ScheduledExecutorService ? FIXED_DELAY : RUN_ASYNC);
    }

    /** Returns what the observer sees from inside a task that is submitted in this way. */
    <T> T observe(ExecutorService pool, Supplier<T> observer) throws Exception {
        CompletableFuture<T> seen = new CompletableFuture<>();
        submit(pool, () -> seen.complete(observer.get()), () -> seen.complete(observer.get()));
        return seen.get(10, SECONDS);
    }

    /** Submits one of the two. */
    @SuppressWarnings("UnnecessaryMethodReference") // It hides from the completion service what kind of pool this is.
    void submit(ExecutorService pool, Runnable runnable, Callable<Boolean> callable) throws Exception {
        switch (this) {
            case EXECUTE -> pool.execute(runnable);
            case SUBMIT_RUNNABLE -> pool.submit(runnable);
            case SUBMIT_WITH_RESULT -> pool.submit(runnable, "result");
            case SUBMIT_CALLABLE -> pool.submit(callable);
            case INVOKE_ALL -> pool.invokeAll(List.of(callable));
            case TIMED_INVOKE_ALL -> pool.invokeAll(List.of(callable), 10, SECONDS);
            case INVOKE_ANY -> pool.invokeAny(List.of(callable));
            case TIMED_INVOKE_ANY -> pool.invokeAny(List.of(callable), 10, SECONDS);
            case COMPLETION_SERVICE -> new ExecutorCompletionService<Boolean>(pool).submit(callable);
            case COMPLETION_SERVICE_OVER_EXECUTOR ->
                new ExecutorCompletionService<Boolean>(pool::execute).submit(callable);
            case RUN_ASYNC -> CompletableFuture.runAsync(runnable, pool);
            case SCHEDULE_RUNNABLE -> ((ScheduledExecutorService) pool).schedule(runnable, 1, MILLISECONDS);
            case SCHEDULE_CALLABLE -> ((ScheduledExecutorService) pool).schedule(callable, 1, MILLISECONDS);
            case FIXED_RATE -> ((ScheduledExecutorService) pool).scheduleAtFixedRate(runnable, 0, 1, HOURS);
            case FIXED_DELAY -> ((ScheduledExecutorService) pool).scheduleWithFixedDelay(runnable, 0, 1, HOURS);
        }
    }
}
