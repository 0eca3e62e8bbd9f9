package io.heddle.soak;

import static io.heddle.testing.Tasks.NOTHING;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** One thread's part in one round: it submits tasks, and now and then does something to upset the pool. */
final class Submitter {
    private static final long NEAR_NANOS = 200_000;

    private final List<Ticket> page;
    private final Plan plan;
    private final ThreadPoolExecutor pool;
    private final Threads threads;
    private final Ledger ledger;
    private final SplittableRandom random;

    Submitter(Plan plan, ThreadPoolExecutor pool, Threads threads, Ledger ledger, SplittableRandom random) {
        this.plan = plan;
        this.pool = pool;
        this.threads = threads;
        this.ledger = ledger;
        this.random = random;
        page = new ArrayList<>(plan.stepsPerRound());
    }

    void takeSteps(int steps) {
        for (int step = 0; step < steps; step++) {
            if (random.nextInt(plan.stepsPerMischief()) > 0 || page.isEmpty()) {
                submit(NOTHING);
            } else {
                makeMischief();
            }
        }
    }

    void enterInLedger() {
        ledger.enter(page);
    }

    private void makeMischief() {
        Ticket recent = page.get(page.size() - 1 - random.nextInt(Math.min(page.size(), 100)));
        try {
            switch (random.nextInt(11)) {
                case 0 ->
                    submit(() -> {
                        throw new Planted(Planted.Source.TASK);
                    });
                case 1 -> submit(() -> Thread.currentThread().interrupt());
                case 2 -> submit(() -> LockSupport.parkNanos(NEAR_NANOS / 10));
                case 3 -> submitParent();
                case 4 -> cancel(recent);
                case 5 -> remove(recent);
                case 6 -> pool.purge();
                case 7 ->
                    threads.alive().stream().skip(random.nextInt(2)).limit(1).forEach(Thread::interrupt);
                case 8 -> changeSetting();
                default -> resize();
            }
        } catch (Planted failure) {
            if (failure.source != Planted.Source.FACTORY) {
                throw failure;
            }
        }
        // A task that ran in the caller may have left one.
        Thread.interrupted();
    }

    Ticket submit(Runnable work) {
        Ticket ticket =
                plan.kind().ordersTasks() ? new Ticket.Ranked(ledger, work, nearDelay()) : new Ticket(ledger, work);
        page.add(ticket);
        try {
            if (pool instanceof ScheduledExecutorService scheduler) {
                ticket.future = scheduler.schedule(ticket, nearDelay(), TimeUnit.NANOSECONDS);
            } else if (random.nextInt(100) < plan.futurePercent()) {
                ticket.future = pool.submit(ticket);
            } else {
                pool.execute(ticket);
            }
        } catch (RejectedExecutionException | Planted refusal) {
            ticket.meet(Fate.REFUSED);
        }
        return ticket;
    }

    private long nearDelay() {
        return random.nextBoolean() ? 0 : random.nextLong(NEAR_NANOS);
    }

    private void submitParent() {
        Submitter inTask = new Submitter(plan, pool, threads, ledger, random.split());
        submit(() -> {
            inTask.submit(NOTHING);
            inTask.enterInLedger();
        });
    }

    private void cancel(Ticket ticket) {
        if (ticket.future != null) {
            ticket.cancelRequested = true;
            ticket.future.cancel(random.nextBoolean());
        }
    }

    private void remove(Ticket ticket) {
        if (pool.remove(ticket.future == null ? ticket : (Runnable) ticket.future)) {
            ticket.meet(Fate.REMOVED);
        }
    }

    private void changeSetting() {
        if (pool instanceof ScheduledThreadPoolExecutor scheduler) {
            scheduler.setRemoveOnCancelPolicy(random.nextBoolean());
            setTimeoutAndCancel(scheduler);
        } else if (random.nextBoolean()) {
            pool.allowCoreThreadTimeOut(random.nextBoolean());
        } else {
            pool.prestartCoreThread();
        }
    }

    private void setTimeoutAndCancel(ScheduledExecutorService scheduler) {
        Ticket timeout = new Ticket(ledger, () -> ledger.fault(new AssertionError("A timer fired hours early")));
        page.add(timeout);
        try {
            timeout.future = scheduler.schedule(timeout, random.nextInt(10, 100), TimeUnit.HOURS);
            cancel(timeout);
        } catch (RejectedExecutionException | Planted refusal) {
            timeout.meet(Fate.REFUSED);
        }
    }

    private void resize() {
        int maximum = random.nextInt(1, Plan.MOST_THREADS + 1);
        int core = random.nextInt(maximum + 1);
        if (!(pool instanceof HeddleExecutor plain)) {
            pool.setCorePoolSize(core);
        } else if (pool.getQueue() instanceof HeddleQueue && random.nextBoolean()) {
            plain.resize(core, maximum, 1 + plan.capacity() + random.nextInt(3));
        } else {
            plain.resize(core, plan.kind() == Kind.CACHED ? Integer.MAX_VALUE : maximum);
        }
    }
}
