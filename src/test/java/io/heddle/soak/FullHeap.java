package io.heddle.soak;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.heddle.exhaustion.Ballast;
import io.heddle.exhaustion.ChildJvm;
import io.heddle.soak.Subject.Route;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;

/**
 * The part of the soak that needs a JVM with a small heap. In each round, threads submit to random pools while another
 * fills the heap and later frees it. The tasks are made beforehand, so that only the pools run out of memory.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes each counter.
public final class FullHeap {
    private static final int POOLS = 6;
    private static final int SUBMITTERS = 2;
    private static final int TASKS_PER_SUBMITTER = 3_000;

    /** The heap is freed once this many calls have failed, and at the latest when the submitters have finished. */
    private static final int REFUSALS_PER_SUBMITTER = 10;

    private final Faults faults = new Faults();
    private final Patience patience = new Patience(Soak.PATIENCE, faults);
    private final Ballast ballast = new Ballast();
    private final Tally tally = new Tally();
    private final SplittableRandom random;
    private volatile boolean isFull;

    private record Call(Subject subject, Task task, Route route) {}

    private FullHeap(long seed) {
        random = new SplittableRandom(seed);
    }

    /** Returns the summary, or throws an {@link AssertionError} with the fault. */
    static String runInChild(Path directory, long seed, long rounds) throws IOException, InterruptedException {
        ChildJvm.Outcome outcome = new ChildJvm(directory, "-Xmx16m", "-XX:TieredStopAtLevel=1")
                .run(FullHeap.class, String.valueOf(seed), String.valueOf(rounds));
        if (outcome.exitCode() != 0) {
            throw new AssertionError(outcome.output());
        }
        return outcome.output().lines().findFirst().orElseThrow() + "\n";
    }

    /** Takes the seed and the number of rounds. */
    public static void main(String[] arguments) {
        var soak = new FullHeap(Long.parseLong(arguments[0]));
        long rounds = Long.parseLong(arguments[1]);
        for (long round = 0; round < rounds; round++) {
            soak.round();
        }
        long refused = soak.tally.count(Fate.REJECTED);
        if (refused == 0) {
            throw new AssertionError("No call ran out of memory");
        }
        System.out.printf(
                Locale.ROOT,
                "%,d full heaps: %,d tasks ran, %,d were refused, no fault%n",
                rounds,
                soak.tally.ran(),
                refused);
    }

    private void round() {
        List<Subject> subjects = new ArrayList<>();
        for (int pool = 0; pool < POOLS; pool++) {
            subjects.add(
                    new Subject(new Planner(random.nextLong()).fullHeap(), patience, random.split(), this::create));
        }
        List<Submitter> submitters = new ArrayList<>();
        for (int submitter = 0; submitter < SUBMITTERS; submitter++) {
            submitters.add(new Submitter(plan(subjects)));
        }
        starve(submitters.toArray(new Submitter[0]));
        for (Subject subject : subjects) {
            try {
                audit(subject);
            } catch (AssertionError fault) {
                throw new AssertionError(fault.getMessage() + "\nafter a full heap, in " + subject.plan, fault);
            }
        }
    }

    /** A pool reports on the current thread that it had no memory to start another, and that is no fault here. */
    private void addUnlessOutOfMemory(Thread thread, Throwable failure) {
        if (!(failure instanceof OutOfMemoryError)) {
            faults.add(failure);
        }
    }

    private ThreadPoolExecutor create(Pools pools) {
        ThreadPoolExecutor pool = pools.create();
        pool.setThreadFactory(worker -> {
            Thread thread = pools.threads().newThread(worker);
            thread.setUncaughtExceptionHandler(this::addUnlessOutOfMemory);
            return thread;
        });
        return pool;
    }

    private Call[] plan(List<Subject> subjects) {
        var calls = new Call[TASKS_PER_SUBMITTER];
        for (int index = 0; index < calls.length; index++) {
            Subject subject = subjects.get(random.nextInt(subjects.size()));
            Route route = random.nextBoolean() ? Route.EXECUTE : Route.SUBMIT;
            if (subject.plan.kind().isScheduler() && random.nextBoolean()) {
                long delay = random.nextLong(300_000);
                route = (pool, task) -> ((ScheduledExecutorService) pool).schedule(task, delay, MICROSECONDS);
            }
            calls[index] = new Call(subject, Task.immediate(faults, () -> {}), route);
            subject.ledger.open(calls[index].task());
        }
        return calls;
    }

    private void starve(Submitter[] submitters) {
        // The harness's own code is linked while there is still memory for that.
        Task rehearsal = Task.immediate(faults, () -> {});
        rehearsal.run();
        isFull = false;
        for (Submitter submitter : submitters) {
            submitter.setUncaughtExceptionHandler(this::addUnlessOutOfMemory);
            submitter.start();
        }
        for (Submitter submitter : submitters) {
            patience.await(() -> submitter.made > TASKS_PER_SUBMITTER / 3, () -> "A call never returned");
        }
        long start = System.nanoTime();
        long limit = Soak.PATIENCE.toNanos();
        LockSupport.parkNanos(1);
        ballast.fill();
        isFull = true;
        for (Submitter submitter : submitters) {
            while (submitter.refused < REFUSALS_PER_SUBMITTER
                    && submitter.made < TASKS_PER_SUBMITTER
                    && System.nanoTime() - start < limit) {
                LockSupport.parkNanos(1_000_000);
            }
        }
        ballast.release();
        for (Submitter submitter : submitters) {
            patience.await(() -> !submitter.isAlive(), () -> "A call never returned");
            if (submitter.made < TASKS_PER_SUBMITTER) {
                throw new AssertionError("A submitter died of a failure that it did not expect");
            }
        }
    }

    private void audit(Subject subject) {
        awaitTasks(subject);
        subject.submit(() -> {});
        awaitTasks(subject);
        Rendezvous.hold(subject);
        subject.shutdown();
        patience.await(nanos -> subject.pool.awaitTermination(nanos, NANOSECONDS), "The pool never terminated");
        tally.addAll(subject.ledger.close(subject.auditor));
        faults.throwFirst();
        if (!subject.ledger.explainsCompleted(subject.pool.getCompletedTaskCount())) {
            throw new AssertionError("After termination, the counters disagree with the ledger");
        }
    }

    private void awaitTasks(Subject subject) {
        patience.await(
                () -> subject.ledger.outstanding().isEmpty(),
                () -> subject.ledger.outstanding().size() + " tasks are stranded in " + subject.pool);
    }

    /** Makes a third of its calls at once, a third slowly while the heap fills, and the last once it has been full. */
    private final class Submitter extends Thread {
        private final Call[] calls;
        private volatile int made;
        private volatile int refused;

        Submitter(Call[] calls) {
            super("soak-client");
            this.calls = calls;
        }

        @Override
        public void run() {
            for (Call call : calls) {
                try {
                    call.subject().send(call.task(), call.route());
                } catch (OutOfMemoryError full) {
                    call.task().meet(Fate.REJECTED);
                    refused = refused + 1;
                }
                made = made + 1;
                if (!isFull && made > TASKS_PER_SUBMITTER / 3) {
                    do {
                        LockSupport.parkNanos(200_000);
                    } while (!isFull && made > 2 * TASKS_PER_SUBMITTER / 3);
                }
            }
        }
    }
}
