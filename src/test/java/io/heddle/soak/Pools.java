package io.heddle.soak;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutorBuilder;
import io.heddle.HeddleExecutors;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.PoolBuilder;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;

/** Makes the pool that a plan describes. */
record Pools(Plan plan, ThreadFactory threads, ThrowingHooks hooks, Faults faults) {
    ThreadPoolExecutor create() {
        return plan.has(Hazard.VANISHED_GROUP) ? VanishingGroups.makeInOne(this::createHere, faults) : createHere();
    }

    private ThreadPoolExecutor createHere() {
        ThreadPoolExecutor pool = switch (plan.kind()) {
            case CACHED -> (ThreadPoolExecutor) HeddleExecutors.newCachedThreadPool(threads);
            case SCHEDULER -> configure(plan.fromBuilder() ? builtScheduler() : constructedScheduler());
            default -> plan.fromBuilder() ? built() : constructed();
        };
        pool.setKeepAliveTime(plan.keepAliveNanos(), NANOSECONDS);
        plan.policy().applyTo(pool);
        return pool;
    }

    private HeddleExecutor constructed() {
        var queue = plan.kind().newQueue(plan.capacity());
        if (!plan.has(Hazard.THROWING_HOOKS)) {
            return new HeddleExecutor(plan.core(), plan.maximum(), plan.keepAliveNanos(), NANOSECONDS, queue, threads);
        }
        return new HeddleExecutor(plan.core(), plan.maximum(), plan.keepAliveNanos(), NANOSECONDS, queue, threads) {
            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
                hooks.beforeExecute(task);
            }

            @Override
            protected void afterExecute(Runnable task, Throwable failure) {
                hooks.afterExecute();
            }

            @Override
            protected void terminated() {
                hooks.terminated();
            }
        };
    }

    private HeddleScheduledExecutor constructedScheduler() {
        if (!plan.has(Hazard.THROWING_HOOKS)) {
            return new HeddleScheduledExecutor(plan.core(), threads);
        }
        return new HeddleScheduledExecutor(plan.core(), threads) {
            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
                hooks.beforeExecute(task);
            }

            @Override
            protected void afterExecute(Runnable task, Throwable failure) {
                hooks.afterExecute();
            }

            @Override
            protected void terminated() {
                hooks.terminated();
            }
        };
    }

    private HeddleExecutor built() {
        HeddleExecutorBuilder builder = withCommonOptions(HeddleExecutor.builder("soak"))
                .threads(plan.core(), plan.maximum())
                .keepAlive(Duration.ofNanos(plan.keepAliveNanos()));
        if (plan.kind().growsFirst()) {
            builder.queueCapacity(plan.kind().isBounded() ? plan.capacity() : Integer.MAX_VALUE);
            plan.lanes().configure(plan.kind().steals() ? builder.workStealing() : builder);
        } else {
            builder.queue(plan.kind().newQueue(plan.capacity()));
        }
        return builder.build();
    }

    private HeddleScheduledExecutor builtScheduler() {
        return withCommonOptions(HeddleScheduledExecutor.builder("soak"))
                .threads(plan.core())
                .build();
    }

    private <B extends PoolBuilder<B>> B withCommonOptions(B builder) {
        if (plan.has(Hazard.DECORATOR)) {
            builder.taskDecorator(task -> () -> task.run());
        }
        if (plan.lanes().has(LanePlan.Option.DEADLINES)) {
            builder.onTaskFailure(new TimeoutListener(faults));
        } else if (plan.has(Hazard.FAILURE_LISTENER)) {
            builder.onFailure(faults::addUnlessInjected);
        }
        return plan.has(Hazard.VANISHED_GROUP) ? builder.daemon(true) : builder.threadFactory(threads);
    }

    private HeddleScheduledExecutor configure(HeddleScheduledExecutor scheduler) {
        if (plan.has(Hazard.OPPOSITE_SHUTDOWN_POLICIES)) {
            scheduler.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
            scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        }
        if (plan.has(Hazard.OPPOSITE_REMOVE_ON_CANCEL)) {
            scheduler.setRemoveOnCancelPolicy(!scheduler.getRemoveOnCancelPolicy());
        }
        return scheduler;
    }
}
