package io.heddle.testing.builder;

import static java.util.concurrent.TimeUnit.HOURS;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;

/** The ways to give a task to either kind of pool. Some wait for it, and some do not. */
public enum Submission {
    EXECUTE,
    EXECUTE_A_FUTURE,
    SUBMIT_RUNNABLE,
    SUBMIT_RUNNABLE_WITH_RESULT,
    SUBMIT_CALLABLE,
    INVOKE_ALL,
    TIMED_INVOKE_ALL,
    INVOKE_ANY,
    TIMED_INVOKE_ANY,
    COMPLETION_SERVICE_CALLABLE,
    COMPLETION_SERVICE_RUNNABLE,
    COMPLETION_SERVICE_OVER_A_BARE_EXECUTOR,
    COMPLETABLE_FUTURE;

    /** Returns what the call returns, or the task if it returns nothing. */
    public Object submit(ExecutorService pool, Runnable task) throws Exception {
        Callable<String> call = Executors.callable(task, "result");
        return switch (this) {
            case EXECUTE -> execute(pool, task);
            case EXECUTE_A_FUTURE -> execute(pool, new FutureTask<>(call));
            case SUBMIT_RUNNABLE -> pool.submit(task);
            case SUBMIT_RUNNABLE_WITH_RESULT -> pool.submit(task, "result");
            case SUBMIT_CALLABLE -> pool.submit(call);
            case INVOKE_ALL -> pool.invokeAll(List.of(call));
            case TIMED_INVOKE_ALL -> pool.invokeAll(List.of(call), 1, HOURS);
            case INVOKE_ANY -> pool.invokeAny(List.of(call));
            case TIMED_INVOKE_ANY -> pool.invokeAny(List.of(call), 1, HOURS);
            case COMPLETION_SERVICE_CALLABLE -> new ExecutorCompletionService<String>(pool).submit(call);
            case COMPLETION_SERVICE_RUNNABLE -> new ExecutorCompletionService<String>(pool).submit(task, "result");
            case COMPLETION_SERVICE_OVER_A_BARE_EXECUTOR ->
                new ExecutorCompletionService<String>(bare -> execute(pool, bare)).submit(call);
            case COMPLETABLE_FUTURE -> CompletableFuture.runAsync(task, pool);
        };
    }

    private static Runnable execute(Executor pool, Runnable task) {
        pool.execute(task);
        return task;
    }
}
