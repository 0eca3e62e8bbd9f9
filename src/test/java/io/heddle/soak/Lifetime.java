package io.heddle.soak;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.heddle.HeddlePool;
import io.heddle.TenantStats;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;

/** One pool from its construction to its termination, with the checks that are due at each stage. */
final class Lifetime {
    private final Plan plan;
    private final Crew crew;
    private final Patience patience;
    private final SplittableRandom random;
    private final Subject subject;
    private final ThreadPoolExecutor pool;
    private final Ledger ledger;

    Lifetime(Plan plan, Crew crew, Patience patience, Function<Pools, ThreadPoolExecutor> maker) {
        this.plan = plan;
        this.crew = crew;
        this.patience = patience;
        // Split, so as not to repeat the numbers that the plan was drawn from.
        random = new SplittableRandom(plan.seed()).split();
        subject = new Subject(plan, patience, random.split(), maker);
        pool = subject.pool;
        ledger = subject.ledger;
    }

    Tally run() {
        if (plan.floodSize() > 0) {
            flood();
        }
        for (int round = 0; round < plan.quietRounds(); round++) {
            crew.race(bursts());
            awaitRest();
            if (random.nextInt(4) == 0) {
                Rendezvous.hold(subject);
                awaitRest();
            }
            if (random.nextInt(4) == 0) {
                new Trickle(subject, random.split()).run();
                awaitRest();
            }
        }
        end();
        awaitTermination();
        Tally tally = ledger.close(subject.auditor);
        patience.faults().throwFirst();
        checkFinalCounters();
        return tally;
    }

    private void flood() {
        List<Runnable> producers = new ArrayList<>();
        for (int producer = 0; producer < plan.clients(); producer++) {
            producers.add(new Flood(subject, (plan.floodSize() + producer) / plan.clients(), random.split()));
        }
        crew.race(producers);
    }

    private List<Runnable> bursts() {
        var first = new Client(subject, random.split());
        List<Runnable> bursts = new ArrayList<>();
        for (int client = 0; client < plan.clients(); client++) {
            bursts.add(first.colleague()::burst);
        }
        return bursts;
    }

    /** Nothing may touch the pool here: a shutdown or another task would wake a worker that had been forgotten. */
    private void awaitRest() {
        if (subject.workers.recoverIfExcused()) {
            subject.submit(() -> {});
        }
        patience.await(this::isAtRest, () -> {
            List<Task> outstanding = ledger.outstanding();
            return outstanding.isEmpty()
                    ? "At rest, the counters disagree with the ledger"
                    : "Stranded in a running pool: " + outstanding;
        });
        ledger.auditSettled(subject.auditor);
    }

    /** The ledger is read twice, since a task that was cancelled as it ran may have submitted more. */
    private boolean isAtRest() {
        return ledger.outstanding().isEmpty()
                && countersAgree(ledger.farTimers().size())
                && ledger.outstanding().isEmpty();
    }

    private boolean countersAgree(int mostQueued) {
        int queued = pool.getQueue().size();
        long completed = pool.getCompletedTaskCount();
        return pool.getActiveCount() == 0
                && queued <= mostQueued
                && pool.getTaskCount() == completed + queued
                && ledger.explainsCompleted(completed);
    }

    private void end() {
        switch (plan.ending()) {
            case SHUTDOWN -> raceBursts(subject::shutdown, () -> {});
            case SHUTDOWN_NOW -> raceBursts(subject::shutdownNow, () -> {});
            case BOTH -> raceBursts(subject::shutdown, subject::shutdownNow);
            case DRAIN -> raceBursts(subject::shutdownAndDrain, () -> {});
            case DRAIN_AND_SHUTDOWN_NOW -> raceBursts(subject::shutdownAndDrain, subject::shutdownNow);
            case ENLARGEMENT -> new Enlargement(subject).race(crew, random.nextBoolean());
        }
    }

    /** One thread shuts down in the midst of its own calls, and another does its part after its own. */
    private void raceBursts(Runnable shutdown, Runnable afterwards) {
        List<Runnable> parts = bursts();
        Runnable burst = parts.remove(0);
        parts.add(() -> {
            burst.run();
            afterwards.run();
        });
        var closer = new Client(subject, random.split());
        parts.add(() -> {
            closer.burst();
            shutdown.run();
            closer.call();
        });
        crew.race(parts);
    }

    private void awaitTermination() {
        ledger.farTimers().forEach(timer -> timer.cancel(false));
        if (subject.workers.recoverIfExcused()) {
            subject.shutdown();
        }
        patience.await(nanos -> pool.awaitTermination(nanos, NANOSECONDS), "The pool never terminated");
        for (Thread worker : subject.workers.all()) {
            patience.await(
                    nanos -> {
                        NANOSECONDS.timedJoin(worker, nanos);
                        return !worker.isAlive();
                    },
                    "A worker outlived its pool");
        }
    }

    private void checkFinalCounters() {
        if (!countersAgree(0) || pool.getPoolSize() != 0) {
            throw new AssertionError("After termination, the counters disagree with the ledger");
        }
        if (plan.has(Hazard.THROWING_HOOKS)) {
            subject.hooks.checkCalls(pool.getCompletedTaskCount());
        }
        if (plan.lanes().has(LanePlan.Option.TENANTS)) {
            checkThatNoTenantHasTasks();
        }
    }

    private void checkThatNoTenantHasTasks() {
        for (TenantStats tenant : ((HeddlePool) pool).stats().tenants()) {
            if (tenant.queued() != 0 || tenant.running() != 0) {
                throw new AssertionError("After termination, a tenant still has tasks: " + tenant);
            }
        }
    }

    /** Describes the pool as it is now, for the report of a fault. */
    String describe() {
        return pool + "\ncore = " + pool.getCorePoolSize() + ", maximum = " + pool.getMaximumPoolSize()
                + "\noutstanding: " + ledger.outstanding();
    }

    /** Lets the workers go after a fault. */
    void abandon() {
        subject.shutdownNow();
    }
}
