package io.heddle.differential;

import static java.util.concurrent.TimeUnit.HOURS;

import io.heddle.differential.Job.Trap;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Draws the steps of a comparison. Every delay is either over at once or hours long, so time decides nothing. */
final class Script {
    private static final int PERIOD_HOURS = 100;
    private static final int RECENT_JOBS = 6;

    private final Shape shape;
    private final Random random;

    /** Tells which jobs there are and which are running. The other side agrees, or the comparison would be over. */
    private final Side reference;

    Script(Shape shape, Random random, Side reference) {
        this.shape = shape;
        this.random = random;
        this.reference = reference;
    }

    Step next() {
        int dice = random.nextInt(100);
        if (reference.jobs.isEmpty() ? dice < 60 : dice < (reference.pool.isShutdown() ? 15 : 40)) {
            return submission();
        }
        if (dice < 58 && !reference.heldJobs().isEmpty()) {
            return release();
        }
        if (dice < 76 && !reference.jobs.isEmpty()) {
            return withdrawal();
        }
        return dice < 97 ? setting() : shutdown();
    }

    private Step submission() {
        if (shape == Shape.SCHEDULED && random.nextInt(3) > 0) {
            return timer();
        }
        return switch (MendedJdk.takesFutures(shape) ? random.nextInt(5) : 0) {
            case 0, 1 ->
                submission("execute", true, (side, job) -> {
                    job.executed = true;
                    side.pool.execute(job);
                    return null;
                });
            case 2 -> submission("submit", true, (side, job) -> side.pool.submit(job));
            case 3 -> submission("submit with a result", true, (side, job) -> side.pool.submit(job, "given"));
            default ->
                submission("submit a call to", true, (side, job) -> side.pool.submit(Executors.callable(job, "made")));
        };
    }

    private Step timer() {
        int hours = random.nextInt(-1, 3);
        // Each series has its own period, so that the order of two does not depend on when they ran.
        int period = random.nextInt(12) == 0 ? 0 : PERIOD_HOURS + reference.jobs.size();
        String delay = " in " + hours + " h";
        String series = delay + " and every " + period + " h";
        boolean startsNow = hours <= 0 && period > 0;
        return switch (random.nextInt(4)) {
            case 0 ->
                submission(
                        "schedule" + delay,
                        hours <= 0,
                        (side, job) -> scheduler(side).schedule(job, hours, HOURS));
            case 1 ->
                submission(
                        "schedule" + delay + " a call to",
                        hours <= 0,
                        (side, job) -> scheduler(side).schedule(Executors.callable(job, "made"), hours, HOURS));
            case 2 ->
                submission(
                        "scheduleAtFixedRate" + series,
                        startsNow,
                        (side, job) -> scheduler(side).scheduleAtFixedRate(job, hours, period, HOURS));
            default ->
                submission(
                        "scheduleWithFixedDelay" + series,
                        startsNow,
                        (side, job) -> scheduler(side).scheduleWithFixedDelay(job, hours, period, HOURS));
        };
    }

    private Step submission(String method, boolean isDue, BiFunction<Side, Job, Future<?>> call) {
        Trap trap = random.nextInt(8) == 0 ? oneOf(Trap.BEFORE, Trap.AFTER) : Trap.NONE;
        return Step.withoutResult(method + " job " + reference.jobs.size() + ", trap " + trap, side -> {
            Job job = side.newJob(trap, isDue);
            if (call.apply(side, job) instanceof Runnable future) {
                job.element = future;
            }
        });
    }

    private Step release() {
        List<Job> held = reference.heldJobs();
        int number = reference.jobs.indexOf(held.get(random.nextInt(held.size())));
        boolean throwing = random.nextInt(4) == 0;
        return Step.withoutResult(
                (throwing ? "throw from job " : "release job ") + number,
                side -> side.jobs.get(number).release(throwing));
    }

    private Step withdrawal() {
        int count = reference.jobs.size();
        int number = count - 1 - random.nextInt(Math.min(count, RECENT_JOBS));
        int dice = random.nextInt(6);
        if (dice == 0) {
            return Step.withoutResult("purge", side -> side.pool.purge());
        }
        if (dice == 1 || reference.jobs.get(number).future() == null) {
            return new Step("remove job " + number, side -> side.pool.remove(side.jobs.get(number).element));
        }
        boolean interrupts = random.nextBoolean();
        return new Step("cancel(" + interrupts + ") job " + number, side -> {
            Job job = side.jobs.get(number);
            boolean cancelled = job.future().cancel(interrupts);
            if (cancelled) {
                side.amendments.cancelled(job);
            }
            return cancelled;
        });
    }

    private Step setting() {
        if (shape == Shape.SCHEDULED && random.nextInt(3) == 0) {
            return schedulerSetting();
        }
        int size = random.nextInt(-1, 5);
        return switch (random.nextInt(10)) {
            case 0, 1 -> set("setCorePoolSize", size, ThreadPoolExecutor::setCorePoolSize);
            case 2, 3 -> set("setMaximumPoolSize", size, ThreadPoolExecutor::setMaximumPoolSize);
            case 4 -> set("setKeepAliveTime", keepAliveHours(), (pool, hours) -> pool.setKeepAliveTime(hours, HOURS));
            case 5 -> set("allowCoreThreadTimeOut", random.nextBoolean(), ThreadPoolExecutor::allowCoreThreadTimeOut);
            case 6 ->
                oneOf(
                        new Step("prestartCoreThread", side -> side.pool.prestartCoreThread()),
                        new Step("prestartAllCoreThreads", side -> side.pool.prestartAllCoreThreads()));
            case 7 -> nullArgument();
            default -> policy();
        };
    }

    private int keepAliveHours() {
        return MendedJdk.restsWithoutKeepAlive(shape) ? oneOf(-1, 0, 0, 1, 2) : oneOf(-1, 1, 2);
    }

    private Step schedulerSetting() {
        boolean value = random.nextBoolean();
        return oneOf(
                Step.withoutResult(
                        "remove on cancel: " + value, side -> scheduler(side).setRemoveOnCancelPolicy(value)),
                Step.withoutResult(
                        "keep delayed tasks: " + value,
                        side -> scheduler(side).setExecuteExistingDelayedTasksAfterShutdownPolicy(value)),
                Step.withoutResult(
                        "keep periodic tasks: " + value,
                        side -> scheduler(side).setContinueExistingPeriodicTasksAfterShutdownPolicy(value)));
    }

    private Step nullArgument() {
        return oneOf(
                set("execute", null, ThreadPoolExecutor::execute),
                set("submit", (Runnable) null, ThreadPoolExecutor::submit),
                set("setThreadFactory", null, ThreadPoolExecutor::setThreadFactory),
                set("setRejectedExecutionHandler", null, ThreadPoolExecutor::setRejectedExecutionHandler));
    }

    private Step policy() {
        return oneOf(
                policy("abort", side -> new ThreadPoolExecutor.AbortPolicy()),
                policy("caller runs", side -> new ThreadPoolExecutor.CallerRunsPolicy()),
                policy("discard", side -> new ThreadPoolExecutor.DiscardPolicy()),
                policy("discard oldest", side -> new ThreadPoolExecutor.DiscardOldestPolicy()),
                policy(
                        "a user's",
                        side -> (task, pool) -> side.note("rejected by its pool: " + pool.equals(side.pool))));
    }

    private static Step policy(String name, Function<Side, RejectedExecutionHandler> policy) {
        return Step.withoutResult(
                "policy: " + name,
                side -> side.pool.setRejectedExecutionHandler(side.amendments.handler(policy.apply(side))));
    }

    private Step shutdown() {
        return random.nextInt(3) > 0
                ? Step.withoutResult("shutdown", side -> side.pool.shutdown())
                : new Step("shutdownNow", side -> side.jobsOf(side.pool.shutdownNow()));
    }

    private static <T> Step set(String method, T value, BiConsumer<ThreadPoolExecutor, T> setter) {
        return Step.withoutResult(method + "(" + value + ")", side -> setter.accept(side.pool, value));
    }

    private static ScheduledThreadPoolExecutor scheduler(Side side) {
        return (ScheduledThreadPoolExecutor) side.pool;
    }

    @SafeVarargs
    private <T> T oneOf(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
