package io.heddle.internal.lane;

import io.heddle.Lane;
import io.heddle.internal.failure.UnreadFailures;
import io.heddle.internal.util.Arguments;
import io.heddle.internal.util.Text;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Lane}. It checks its arguments and remembers its options. */
final class PoolLane implements Lane, LaneFuture.Host {
    private final LaneSubmitter submitter;
    private final @Nullable Object key;
    private final Route route;

    PoolLane(LaneSubmitter submitter, @Nullable Object key, Route route) {
        this.submitter = submitter;
        this.key = key;
        this.route = route;
    }

    @Override
    public Lane inOrder(Object key) {
        return new PoolLane(submitter, Arguments.notNull(key, "key"), route);
    }

    @Override
    public Lane tenant(String name) {
        Arguments.notBlank(name, "tenant's name");
        return new PoolLane(submitter, key, new Route(name, route.priority(), route.deadlineNanos()));
    }

    @Override
    public Lane priority(int priority) {
        return new PoolLane(submitter, key, new Route(route.tenant(), priority, route.deadlineNanos()));
    }

    @Override
    public Lane deadline(Duration deadline) {
        long nanos = Arguments.positive(deadline, "deadline");
        return new PoolLane(submitter, key, new Route(route.tenant(), route.priority(), nanos));
    }

    @Override
    public void execute(Runnable task) {
        submitter.execute(Arguments.notNull(task, "task"), key, route);
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> call(Callable<T> task) {
        return submit(newCall(Arguments.notNull(task, "task"), task));
    }

    @Override
    public CompletableFuture<@Nullable Void> run(Runnable task) {
        return submit(newCall(Executors.<@Nullable Void>callable(Arguments.notNull(task, "task"), null), task));
    }

    private <T extends @Nullable Object> LaneCall<T> newCall(Callable<T> task, Object submitted) {
        return submitter.newCall(task, submitted, key == null ? this : new PoolLane(submitter, null, route));
    }

    private <T extends @Nullable Object> CompletableFuture<T> submit(LaneCall<T> call) {
        submitter.submit(call, key, route);
        return call.future;
    }

    @Override
    public <T extends @Nullable Object, R extends @Nullable Object> Stream<R> map(
            Stream<T> input, int maxInFlight, Mapper<? super T, ? extends R> function) {
        Arguments.notNull(input, "input");
        Arguments.atLeast(1, maxInFlight, "maxInFlight");
        Arguments.notNull(function, "function");
        return ParallelMap.of(
                input,
                maxInFlight,
                element -> {
                    Callable<R> task = () -> function.apply(element);
                    return newCall(task, element == null ? task : element);
                },
                (call, must) -> submitter.offer(call, key, route, must));
    }

    @Override
    public Executor newStageExecutor() {
        return submitter.carriesContext() ? submitter.inCurrentContext(route) : this;
    }

    @Override
    public UnreadFailures unreadFailures() {
        return submitter.futures.unreadFailures();
    }

    @Override
    public String toString() {
        String tenant = route.tenant();
        return "Lane[priority " + route.priority()
                + (key == null ? "" : ", key " + Text.quote(key.toString()))
                + (tenant == null ? "" : ", tenant " + Text.quote(tenant))
                + (route.hasDeadline() ? ", deadline " + Text.duration(route.deadlineNanos()) : "") + "]";
    }
}
