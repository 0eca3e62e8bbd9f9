package io.heddle.frameworks;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import io.heddle.HeddleQueue;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.Lane;
import io.opentelemetry.context.Context;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Checks the pools under this JVM's agents. A case that the JDK's pool can pass runs on that too, as its reference. */
final class AgentProgram {
    private static final Ambient ANN = Ambient.of("ann");
    private static final Ambient BOB = Ambient.of("bob");
    private static final Ambient CAT = Ambient.of("cat");

    private AgentProgram() {}

    private interface Case<P> {
        void run(P pool) throws Exception;
    }

    public static void main(String[] arguments) {
        everyWayIn();
        decorators();
        check("lanes", HeddleExecutor.builder("lanes").threads(1).build(), AgentProgram::carriesThroughLanes);
        check(
                "decorated lanes",
                HeddleExecutor.builder("lanes")
                        .threads(1)
                        .taskDecorator(UnaryOperator.identity())
                        .build(),
                AgentProgram::carriesThroughLanes);
        check("JDK", jdk(new LinkedBlockingQueue<>()), AgentProgram::removesAndReturns);
        check("drop-in", dropIn(new HeddleQueue<>()), AgentProgram::removesAndReturns);
        check("built", HeddleExecutor.builder("built").threads(1).build(), AgentProgram::removesAndReturns);
        for (Function<BlockingQueue<Runnable>, ThreadPoolExecutor> kind :
                List.<Function<BlockingQueue<Runnable>, ThreadPoolExecutor>>of(
                        AgentProgram::jdk, AgentProgram::dropIn, AgentProgram::built)) {
            check("refusal", kind.apply(new ArrayBlockingQueue<>(1)), AgentProgram::refusalLeavesNoContext);
            check("handler", kind.apply(new ArrayBlockingQueue<>(1)), AgentProgram::handlerGetsTheContext);
            check("natural order", kind.apply(new PriorityBlockingQueue<>()), pool -> orders(pool, pool::execute));
            Comparator<Runnable> byRank = Comparator.comparing(task -> ((Job) task).rank);
            check(
                    "comparator",
                    kind.apply(new PriorityBlockingQueue<>(1, byRank)),
                    pool -> orders(pool, pool::execute));
        }
        check("futures in order", dropIn(new PriorityBlockingQueue<>()), pool -> orders(pool, pool::submit));
        check("dropped", dropIn(new ArrayBlockingQueue<>(1)), AgentProgram::releasesDroppedFutures);
        check("dropped, built", built(new ArrayBlockingQueue<>(1)), AgentProgram::releasesDroppedFutures);
        check("one task twice", dropIn(new HeddleQueue<>()), AgentProgram::submitsOneTaskTwice);
        check("JDK cancel", new ScheduledThreadPoolExecutor(1), AgentProgram::cancellationLeavesNoContext);
        check("cancel", new HeddleScheduledExecutor(1), AgentProgram::cancellationLeavesNoContext);
        hooks();
        unreadFailure();
        System.out.println("every case has run");
    }

    private static <P extends ExecutorService> void check(String name, P pool, Case<P> test) {
        try {
            test.run(pool);
        } catch (Throwable failure) {
            System.out.println("FAILED " + name + " on " + pool);
            failure.printStackTrace(System.out);
        } finally {
            pool.shutdownNow();
        }
    }

    private static ThreadPoolExecutor jdk(BlockingQueue<Runnable> queue) {
        return new ThreadPoolExecutor(1, 1, 0, SECONDS, queue);
    }

    private static ThreadPoolExecutor dropIn(BlockingQueue<Runnable> queue) {
        return new HeddleExecutor(1, 1, 0, SECONDS, queue);
    }

    private static ThreadPoolExecutor built(BlockingQueue<Runnable> queue) {
        return HeddleExecutor.builder("built").threads(1).queue(queue).build();
    }

    private static void everyWayIn() {
        List.of(
                        Executors.newFixedThreadPool(1),
                        Executors.newScheduledThreadPool(1),
                        dropIn(new LinkedBlockingQueue<>()),
                        HeddleExecutors.newFixedThreadPool(1),
                        HeddleExecutors.newCachedThreadPool(),
                        HeddleExecutors.newSingleThreadExecutor(),
                        HeddleExecutor.builder("built").threads(1).build(),
                        new HeddleExecutor(1, 1, 0, SECONDS, new HeddleQueue<>()) {
                            @Override
                            protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
                                return new FutureTask<>(task);
                            }
                        },
                        HeddleExecutors.newScheduledThreadPool(1),
                        HeddleExecutors.newSingleThreadScheduledExecutor(),
                        HeddleScheduledExecutor.builder("built").threads(1).build(),
                        new HeddleScheduledExecutor(1) {})
                .forEach(pool -> check("every way in", pool, AgentProgram::carriesEachSubmittersContext));
        check(
                "JDK decorateTask",
                new ScheduledThreadPoolExecutor(1) {
                    @Override
                    protected <V> RunnableScheduledFuture<V> decorateTask(
                            Runnable task, RunnableScheduledFuture<V> timer) {
                        return new OwnTimer<>(task);
                    }
                },
                AgentProgram::carriesIntoExecute);
        check(
                "decorateTask",
                new HeddleScheduledExecutor(1) {
                    @Override
                    protected <V> RunnableScheduledFuture<V> decorateTask(
                            Runnable task, RunnableScheduledFuture<V> timer) {
                        return new OwnTimer<>(task);
                    }
                },
                AgentProgram::carriesIntoExecute);
    }

    /** Agents treat a lambda and an object of a class differently. The last submitter shows what was left behind. */
    private static void carriesEachSubmittersContext(ExecutorService pool) throws Exception {
        for (Submission submission : Submission.offeredBy(pool)) {
            for (Ambient submitter : List.of(ANN, BOB, CAT, Ambient.NONE)) {
                Ambient expected = expected(submission, submitter);
                assertThat(submitter.call(() -> submission.observe(pool, Ambient::current)))
                        .as("a lambda by %s", submission)
                        .isEqualTo(expected);
                Job job = new Job(0);
                submitter.call(() -> {
                    submission.submit(pool, job, job);
                    return null;
                });
                assertThat(job.seen()).as("an object by %s", submission).isEqualTo(expected);
            }
        }
    }

    private static Ambient expected(Submission submission, Ambient submitter) {
        boolean isPeriodic = submission == Submission.FIXED_RATE || submission == Submission.FIXED_DELAY;
        return isPeriodic ? submitter.inPeriodicTask() : submitter;
    }

    private static void carriesIntoExecute(ExecutorService pool) throws Exception {
        for (Ambient submitter : List.of(ANN, BOB, Ambient.NONE)) {
            Job job = new Job(0);
            submitter.run(() -> pool.execute(job));
            assertThat(job.seen()).isEqualTo(submitter);
        }
    }

    private static void carriesThroughLanes(HeddleExecutor pool) throws Exception {
        for (Lane lane :
                List.of(pool.lane(), pool.lane().inOrder("key"), pool.lane().tenant("acme"))) {
            for (Ambient submitter : List.of(ANN, BOB, Ambient.NONE)) {
                Job job = new Job(0);
                submitter.run(() -> lane.execute(job));
                assertThat(job.seen()).as("execute").isEqualTo(submitter);

                CompletableFuture<Void> gate = occupy(pool);
                CompletableFuture<List<Ambient>> seen = submitter.call(
                        () -> lane.call(Ambient::current).thenApplyAsync(first -> List.of(first, Ambient.current())));
                gate.complete(null);
                assertThat(seen.get(10, SECONDS)).as("call, and its stage").containsOnly(submitter);
            }
            keepsWaitingTasksApart(pool, lane);
        }
    }

    /** The tasks wait together, so a key's next task and each stage are released from another submitter's task. */
    private static void keepsWaitingTasksApart(HeddleExecutor pool, Lane lane) throws Exception {
        List<Ambient> submitters = List.of(ANN, BOB, Ambient.NONE);
        List<CompletableFuture<Ambient>> executed = new ArrayList<>();
        List<CompletableFuture<Ambient>> called = new ArrayList<>();
        List<CompletableFuture<Ambient>> stages = new ArrayList<>();
        CompletableFuture<Void> gate = occupy(pool);
        for (Ambient submitter : submitters) {
            CompletableFuture<Ambient> seen = new CompletableFuture<>();
            submitter.run(() -> lane.execute(() -> seen.complete(Ambient.current())));
            executed.add(seen);
            called.add(submitter.call(() -> lane.call(Ambient::current)));
            stages.add(submitter.call(() -> called.get(0).thenApplyAsync(first -> Ambient.current())));
        }
        gate.complete(null);

        for (int index = 0; index < submitters.size(); index++) {
            Ambient submitter = submitters.get(index);
            assertThat(executed.get(index).get(10, SECONDS))
                    .as("a waiting execute")
                    .isEqualTo(submitter);
            assertThat(called.get(index).get(10, SECONDS)).as("a waiting call").isEqualTo(submitter);
            assertThat(stages.get(index).get(10, SECONDS))
                    .as("a stage of the first call")
                    .isEqualTo(submitter);
        }
    }

    private static void decorators() {
        AtomicInteger applied = new AtomicInteger();
        BlockingQueue<Ambient> aroundTasks = new LinkedBlockingQueue<>();
        UnaryOperator<Runnable> watching = task -> {
            applied.incrementAndGet();
            return () -> {
                aroundTasks.add(Ambient.current());
                task.run();
            };
        };
        for (ExecutorService decorated : decorated(watching)) {
            check("decorator", decorated, pool -> {
                for (Submission submission : Submission.offeredBy(pool)) {
                    for (Ambient submitter : List.of(ANN, BOB, Ambient.NONE)) {
                        applied.set(0);
                        Ambient seen = submitter.call(() -> submission.observe(pool, Ambient::current));
                        assertThat(List.of(seen, aroundTasks.remove()))
                                .as("in the task and in its decorator, by %s", submission)
                                .containsOnly(expected(submission, submitter));
                        assertThat(applied).as("decorations by %s", submission).hasValue(1);
                    }
                }
            });
        }
        UnaryOperator<Runnable> decorator = task -> Context.current().wrap(task);
        for (ExecutorService decorated : decorated(decorator)) {
            check("the manual's decorator", decorated, pool -> {
                for (Submission submission : Submission.offeredBy(pool)) {
                    assertThat(ANN.call(() -> submission.observe(pool, Ambient::current)))
                            .isEqualTo(ANN);
                }
            });
        }
    }

    private static List<ExecutorService> decorated(UnaryOperator<Runnable> decorator) {
        return List.of(
                HeddleExecutor.builder("decorated").taskDecorator(decorator).build(),
                HeddleScheduledExecutor.builder("decorated")
                        .taskDecorator(decorator)
                        .build());
    }

    /** Keeps the only worker busy until the result is completed. */
    private static CompletableFuture<Void> occupy(ExecutorService pool) throws Exception {
        CompletableFuture<Void> started = new CompletableFuture<>();
        CompletableFuture<Void> gate = new CompletableFuture<>();
        pool.submit(() -> {
            started.complete(null);
            try {
                return gate.get(60, SECONDS);
            } catch (InterruptedException shutDown) {
                return null;
            }
        });
        started.get(10, SECONDS);
        return gate;
    }

    private static void removesAndReturns(ThreadPoolExecutor pool) throws Exception {
        occupy(pool);
        Job removed = new Job(0);
        Job returned = new Job(1);
        Future<?> future = ANN.call(() -> pool.submit(() -> {}));
        ANN.run(() -> pool.execute(removed));
        BOB.run(() -> pool.execute(returned));

        assertThat(pool.remove(removed)).isTrue();
        assertThat(pool.remove(removed)).isFalse();
        assertThat(pool.remove((Runnable) future)).isTrue();
        List<Runnable> unstarted = pool.shutdownNow();
        assertThat(unstarted).hasSize(1);
        unstarted.get(0).run();
        assertThat(returned.seen()).isEqualTo(BOB);
    }

    private static void refusalLeavesNoContext(ThreadPoolExecutor pool) throws Exception {
        occupy(pool);
        pool.execute(() -> {});
        Job refused = new Job(0);

        assertThatThrownBy(() -> ANN.run(() -> pool.execute(refused))).isInstanceOf(RejectedExecutionException.class);

        refused.run();
        assertThat(refused.seen()).isEqualTo(Ambient.NONE);
    }

    private static void cancellationLeavesNoContext(ScheduledExecutorService pool) throws Exception {
        Job cancelled = new Job(0);

        ANN.call(() -> pool.schedule((Runnable) cancelled, 1, HOURS)).cancel(false);

        pool.execute(cancelled);
        // With the pools on its list, the agent attaches the context itself and knows only the JDK's timers.
        if (System.getProperty("otel.instrumentation.executors.include") == null) {
            assertThat(cancelled.seen()).isEqualTo(Ambient.NONE);
        }
    }

    private static void handlerGetsTheContext(ThreadPoolExecutor pool) throws Exception {
        occupy(pool);
        pool.execute(() -> {});
        List<Runnable> kept = new ArrayList<>();
        pool.setRejectedExecutionHandler((task, executor) -> kept.add(task));
        Job executed = new Job(0);
        Job submitted = new Job(1);

        ANN.run(() -> pool.execute(executed));
        BOB.run(() -> pool.submit((Runnable) submitted));
        kept.forEach(Runnable::run);

        assertThat(List.of(executed.seen(), submitted.seen())).containsExactly(ANN, BOB);
    }

    private static void orders(ThreadPoolExecutor pool, Consumer<Runnable> submission) throws Exception {
        CompletableFuture<Void> gate = occupy(pool);
        List<Ambient> submitters = List.of(ANN, BOB, CAT);
        BlockingQueue<List<Object>> runs = new LinkedBlockingQueue<>();
        for (int rank : List.of(2, 0, 1)) {
            Job job = new Job(rank);
            job.seen.thenAccept(seen -> runs.add(List.of(rank, seen)));
            submitters.get(rank).run(() -> submission.accept(job));
        }
        gate.complete(null);

        for (int rank = 0; rank < 3; rank++) {
            assertThat(runs.poll(10, SECONDS)).containsExactly(rank, submitters.get(rank));
        }
    }

    private static void releasesDroppedFutures(ThreadPoolExecutor pool) throws Exception {
        occupy(pool);
        pool.execute(() -> {});
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());

        assertThat(ANN.call(() -> pool.submit(() -> {}))).isCancelled();
        assertThatThrownBy(() -> ANN.call(() -> pool.invokeAny(List.of(() -> 1), 10, SECONDS)))
                .isInstanceOf(ExecutionException.class);
        if (((HeddleExecutor) pool).stats().name().orElseThrow().equals("built")) {
            assertThat(ANN.call(() -> new ExecutorCompletionService<Integer>(pool).submit(() -> 1)))
                    .isCancelled();
        }
    }

    private static void submitsOneTaskTwice(ThreadPoolExecutor pool) throws Exception {
        Callable<Ambient> task = new Callable<>() {
            @Override
            public Ambient call() {
                return Ambient.current();
            }
        };

        for (Future<Ambient> future : ANN.call(() -> pool.invokeAll(List.of(task, task)))) {
            assertThat(future.get()).isEqualTo(ANN);
        }
    }

    /** The hooks get the caller's own objects, and see what the worker inherited, whether that is anything or not. */
    private static void hooks() {
        BlockingQueue<Object> seen = new LinkedBlockingQueue<>();
        List<Ambient> inherited = new ArrayList<>();
        Case<ThreadPoolExecutor> test = pool -> {
            Job job = new Job(0);
            ANN.run(() -> pool.execute(job));
            assertThat(seen.poll(10, SECONDS)).isSameAs(job);
            inherited.add((Ambient) seen.poll(10, SECONDS));
            assertThat(inherited).containsOnly(inherited.get(0));
            Future<?> future = BOB.call(() -> pool.submit(() -> {}));
            assertThat(seen.poll(10, SECONDS)).isSameAs(future);
            assertThat(seen.poll(10, SECONDS)).isEqualTo(inherited.get(0));
        };
        check(
                "JDK hooks",
                new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>()) {
                    @Override
                    protected void beforeExecute(Thread thread, Runnable task) {
                        seen.add(task);
                    }

                    @Override
                    protected void afterExecute(Runnable task, Throwable failure) {
                        seen.add(Ambient.current());
                    }
                },
                test);
        check(
                "hooks",
                new HeddleExecutor(1, 1, 0, SECONDS, new HeddleQueue<>()) {
                    @Override
                    protected void beforeExecute(Thread thread, Runnable task) {
                        seen.add(task);
                    }

                    @Override
                    protected void afterExecute(Runnable task, Throwable failure) {
                        seen.add(Ambient.current());
                    }
                },
                test);
    }

    private static void unreadFailure() {
        BlockingQueue<Throwable> reported = new LinkedBlockingQueue<>();
        check(
                "unread failure",
                HeddleExecutor.builder("built")
                        .threads(1)
                        .onFailure(reported::add)
                        .build(),
                pool -> {
                    RuntimeException failure = new IllegalStateException("planted");
                    ANN.run(() -> pool.submit(() -> {
                        throw failure;
                    }));
                    pool.submit(() -> {}).get();
                    for (int attempt = 0; attempt < 100; attempt++) {
                        System.gc();
                        if (reported.poll(100, TimeUnit.MILLISECONDS) == failure) {
                            return;
                        }
                    }
                    throw new AssertionError("The failure was not reported");
                });
    }

    /** A task that is no lambda, and notes the context that it ran in. */
    private static final class Job implements Runnable, Callable<Boolean>, Comparable<Job> {
        final CompletableFuture<Ambient> seen = new CompletableFuture<>();
        final int rank;

        Job(int rank) {
            this.rank = rank;
        }

        @Override
        public void run() {
            seen.complete(Ambient.current());
        }

        @Override
        public Boolean call() {
            return seen.complete(Ambient.current());
        }

        @Override
        public int compareTo(Job other) {
            return Integer.compare(rank, other.rank);
        }

        Ambient seen() throws Exception {
            return seen.get(10, SECONDS);
        }
    }

    /** What a {@code decorateTask} returns that runs the task, and has no use for the scheduler's timer. */
    private static final class OwnTimer<V> extends FutureTask<V> implements RunnableScheduledFuture<V> {
        OwnTimer(Runnable task) {
            super(task, null);
        }

        @Override
        public boolean isPeriodic() {
            return false;
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return 0;
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.compare(0, other.getDelay(TimeUnit.NANOSECONDS));
        }
    }
}
