package io.heddle.soak;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutorBuilder;
import io.heddle.HeddleExecutors;
import io.heddle.HeddleScheduledExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** Makes the pool that a plan describes. */
final class Pools {
    private Pools() {}

    static ThreadPoolExecutor create(Plan plan, Threads threads, Ledger ledger) {
        ThreadPoolExecutor pool = switch (plan.kind()) {
            case CACHED -> (ThreadPoolExecutor) HeddleExecutors.newCachedThreadPool(threads);
            case BUILDER ->
                builder(plan, threads, ledger)
                        .threads(plan.core(), plan.maximum())
                        .queueCapacity(plan.capacity())
                        .build();
            case BUILDER_WITH_OWN_QUEUE ->
                builder(plan, threads, ledger)
                        .threads(plan.maximum())
                        .queue(plan.kind().newQueue(plan.capacity()))
                        .build();
            case SCHEDULER -> new HeddleScheduledExecutor(plan.core(), threads);
            case SCHEDULER_BUILDER ->
                HeddleScheduledExecutor.builder("soak")
                        .threads(plan.maximum())
                        .threadFactory(threads)
                        .onFailure(ledger::observe)
                        .build();
            default ->
                plan.hooksThrow()
                        ? new WithThrowingHooks(plan, threads, ledger)
                        : new HeddleExecutor(
                                plan.core(),
                                plan.maximum(),
                                1,
                                TimeUnit.HOURS,
                                plan.kind().newQueue(plan.capacity()),
                                threads);
        };
        pool.setKeepAliveTime(plan.keepAliveNanos(), TimeUnit.NANOSECONDS);
        pool.setRejectedExecutionHandler(plan.policy().newHandler());
        return pool;
    }

    private static HeddleExecutorBuilder builder(Plan plan, Threads threads, Ledger ledger) {
        HeddleExecutorBuilder builder = HeddleExecutor.builder("soak").threadFactory(threads);
        return plan.hooksThrow() ? builder.onFailure(ledger::observe).taskDecorator(task -> () -> task.run()) : builder;
    }

    /** Also checks, as it terminates, that the pool counted each task that a worker took. */
    private static final class WithThrowingHooks extends HeddleExecutor {
        private final AtomicLong taken = new AtomicLong();
        private final AtomicBoolean hasTerminated = new AtomicBoolean();
        private final long interval;
        private final Ledger ledger;

        WithThrowingHooks(Plan plan, Threads threads, Ledger ledger) {
            super(plan.core(), plan.maximum(), 1, TimeUnit.HOURS, plan.kind().newQueue(plan.capacity()), threads);
            this.ledger = ledger;
            interval = 4L * plan.stepsPerMischief();
            ledger.expectDrops();
        }

        @Override
        protected void beforeExecute(Thread thread, Runnable task) {
            if (taken.incrementAndGet() % interval == 3) {
                if (task instanceof Ticket ticket) {
                    ticket.meet(Fate.DROPPED);
                }
                throw new Planted(Planted.Source.HOOK);
            }
        }

        @Override
        protected void afterExecute(Runnable task, Throwable failure) {
            if (taken.get() % interval == 7) {
                throw new Planted(Planted.Source.HOOK);
            }
        }

        @Override
        protected void terminated() {
            if (hasTerminated.getAndSet(true) || getCompletedTaskCount() != taken.get()) {
                ledger.fault(new AssertionError("Terminated twice, or miscounted " + taken + " tasks: " + this));
            }
        }
    }
}
