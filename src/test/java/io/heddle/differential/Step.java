package io.heddle.differential;

import static java.util.concurrent.TimeUnit.HOURS;

import java.util.SplittableRandom;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;

/** One operation, to be applied to each pool. */
record Step(String description, Function<Side, Object> operation) {
    /** Returns the result, or the class of the exception. */
    Object applyTo(Side side) {
        try {
            return operation.apply(side);
        } catch (RuntimeException thrown) {
            return thrown.getClass();
        }
    }

    /** The index of the step gives each far timer a deadline of its own. */
    static Step random(Setup.Kind kind, SplittableRandom random, int index) {
        int number = random.nextInt(-1, 5);
        boolean flag = random.nextBoolean();
        int choice = random.nextInt(100);
        if (choice < 45) {
            return common(choice, number + 1, flag);
        }
        return kind == Setup.Kind.SCHEDULER
                ? forScheduler(choice, number > 0 ? 0 : 1 + index * 37 % 101, flag)
                : forPool(choice, number, flag);
    }

    private static Step common(int choice, int age, boolean flag) {
        if (choice < 25) {
            return new Step("release " + age + (flag ? ", throwing" : ""), side -> side.releaseOne(age, flag));
        } else if (choice < 33) {
            return new Step("cancel " + age + " " + flag, side -> cancel(side, age, flag));
        } else if (choice < 38) {
            return new Step(
                    "remove " + age, side -> side.pool.remove(side.job(age).entry()));
        } else if (choice < 40) {
            return action("purge", side -> side.pool.purge());
        } else if (choice < 42) {
            return new Step("prestartCoreThread", side -> side.pool.prestartCoreThread());
        } else if (choice < 44) {
            return action("shutdown", side -> side.pool.shutdown());
        }
        return new Step("shutdownNow", side -> side.names(side.pool.shutdownNow()));
    }

    private static boolean cancel(Side side, int age, boolean interrupting) {
        Future<?> future = side.job(age).future;
        boolean cancelled = future != null && future.cancel(interrupting);
        // T4: Heddle would drop the timer by itself.
        if (side.pool.isShutdown()) {
            side.pool.purge();
        }
        return cancelled;
    }

    private static Step forPool(int choice, int number, boolean flag) {
        if (choice < 65) {
            return action(
                    "execute",
                    side -> side.add(job -> {
                        side.pool.execute(job);
                        return null;
                    }));
        } else if (choice < 85) {
            return action("submit", side -> side.add(side.pool::submit));
        } else if (choice < 91) {
            // How many threads a larger rise starts depends on how fast the first ones empty the queue.
            return action(
                    "setCorePoolSize " + number,
                    side -> side.pool.setCorePoolSize(Math.min(number, side.pool.getCorePoolSize() + 1)));
        } else if (choice < 96) {
            return action("setMaximumPoolSize " + number, side -> side.pool.setMaximumPoolSize(number));
        } else if (choice < 98) {
            return action("allowCoreThreadTimeOut " + flag, side -> side.pool.allowCoreThreadTimeOut(flag));
        }
        return action("setKeepAliveTime " + number, side -> side.pool.setKeepAliveTime(2L * number + 1, HOURS));
    }

    private static Step forScheduler(int choice, int hours, boolean flag) {
        if (choice < 75) {
            return action(
                    "schedule " + hours,
                    side -> side.add(job -> side.scheduler().schedule(job, hours, HOURS)));
        } else if (choice < 82) {
            return action(
                    "scheduleAtFixedRate " + hours,
                    side -> side.add(job -> side.scheduler().scheduleAtFixedRate(job, hours, flag ? 1_000 : 0, HOURS)));
        } else if (choice < 88) {
            return action(
                    "scheduleWithFixedDelay " + hours,
                    side -> side.add(job -> side.scheduler().scheduleWithFixedDelay(job, hours, 2_000, HOURS)));
        } else if (choice < 92) {
            return action("removeOnCancel " + flag, side -> side.scheduler().setRemoveOnCancelPolicy(flag));
        } else if (choice < 95) {
            return action(
                    "keepPeriodic " + flag,
                    side -> side.scheduler().setContinueExistingPeriodicTasksAfterShutdownPolicy(flag));
        } else if (choice < 98) {
            return action(
                    "keepDelayed " + flag,
                    side -> side.scheduler().setExecuteExistingDelayedTasksAfterShutdownPolicy(flag));
        }
        return action("raise the core size", side -> side.pool.setCorePoolSize(side.pool.getCorePoolSize() + 1));
    }

    private static Step action(String description, Consumer<Side> action) {
        return new Step(description, side -> {
            action.accept(side);
            return "returned";
        });
    }
}
