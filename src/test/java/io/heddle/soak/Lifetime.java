package io.heddle.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Collectors;

/**
 * One pool from its creation to its termination. After each round but the last, everything must finish with the pool
 * left alone, since a shutdown would wake a worker that had missed its wake-up. The last round races the shutdown.
 */
final class Lifetime {
    private final Plan plan;
    private final Executor callers;
    private final Ledger ledger;
    private final Threads threads;
    private final ThreadPoolExecutor pool;
    private final SplittableRandom random;

    Lifetime(Plan plan, Executor callers, Ledger ledger) {
        this.plan = plan;
        this.callers = callers;
        this.ledger = ledger;
        random = new SplittableRandom(plan.seed()).split();
        threads = new Threads(ledger, plan.seed());
        pool = Pools.create(plan, threads, ledger);
        if (plan.policy().drops()) {
            ledger.expectDrops();
        }
    }

    /** Replaces this thread's uncaught-exception handler, since a pool reports some failures to its callers'. */
    void live() {
        Thread.currentThread().setUncaughtExceptionHandler(ledger);
        try {
            for (int round = 0; round < plan.rounds(); round++) {
                runRound(() -> {});
                comeToRest();
            }
            runRound(this::shutDown);
            ledger.await("The pool did not terminate", pool::isTerminated);
            ledger.audit();
            assertThat(List.of(
                            pool.getPoolSize(),
                            pool.getActiveCount(),
                            pool.getQueue().size()))
                    .containsOnly(0);
            assertThat(pool.getTaskCount()).isEqualTo(pool.getCompletedTaskCount());
            ledger.await("A thread outlived the pool", () -> threads.alive().isEmpty());
        } catch (RuntimeException | AssertionError fault) {
            throw new AssertionError(fault.getMessage() + "\n" + plan + "\n" + pool + stacks(), fault);
        }
    }

    /** This thread is one of the submitters, and runs the action at some point among its steps. */
    private void runRound(Runnable action) {
        threads.setFailing(plan.factoryFails());
        Semaphore finished = new Semaphore(0);
        for (int other = 1; other < plan.submitters(); other++) {
            Submitter submitter = newSubmitter();
            callers.execute(() -> takePart(submitter, finished));
        }
        Submitter own = newSubmitter();
        int stepsBefore = random.nextInt(plan.stepsPerRound() + 1);
        own.takeSteps(stepsBefore);
        action.run();
        own.takeSteps(plan.stepsPerRound() - stepsBefore);
        own.enterInLedger();
        ledger.await("A submitter is stuck", () -> finished.availablePermits() == plan.submitters() - 1);
    }

    private void takePart(Submitter submitter, Semaphore finished) {
        Thread.currentThread().setUncaughtExceptionHandler(ledger);
        try {
            submitter.takeSteps(plan.stepsPerRound());
            submitter.enterInLedger();
        } catch (RuntimeException | Error fault) {
            ledger.fault(fault);
        }
        finished.release();
    }

    private Submitter newSubmitter() {
        return new Submitter(plan, pool, threads, ledger, random.split());
    }

    private void comeToRest() {
        if (plan.factoryFails()) {
            // A pool that could get no thread tries again for the next task.
            threads.setFailing(false);
            Submitter submitter = newSubmitter();
            submitter.submit(() -> {});
            submitter.enterInLedger();
        }
        ledger.audit();
        // As in the JDK, workers that time out while a task is not yet due are not replaced when it becomes so.
        boolean mayShrink = plan.kind().ordersTasks() && pool.allowsCoreThreadTimeOut();
        if (plan.policy() == Policy.ABORT && !plan.factoryFails() && !plan.hooksThrow() && !mayShrink) {
            occupyEveryWorker();
        }
    }

    /** Tasks that wait for each other finish only if none is left in the queue while a worker is free. */
    private void occupyEveryWorker() {
        int workers = plan.kind() == Kind.BUILDER ? pool.getMaximumPoolSize() : pool.getCorePoolSize();
        Phaser allRunning = new Phaser(workers);
        Submitter submitter = newSubmitter();
        for (int task = 0; task < workers; task++) {
            Ticket ticket = submitter.submit(allRunning::arriveAndAwaitAdvance);
            if (ticket.fate() == Fate.REFUSED) {
                allRunning.arrive();
            }
        }
        submitter.enterInLedger();
        ledger.audit();
    }

    private void shutDown() {
        threads.setFailing(false);
        if (random.nextBoolean()) {
            pool.shutdown();
        } else {
            ledger.handedBack(pool.shutdownNow());
        }
    }

    private String stacks() {
        return threads.alive().stream()
                .map(thread -> "\n" + thread + " " + Arrays.toString(thread.getStackTrace()))
                .collect(Collectors.joining());
    }
}
