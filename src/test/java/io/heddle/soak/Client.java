package io.heddle.soak;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.heddle.HeddlePool;
import io.heddle.soak.InjectedFailure.Source;
import io.heddle.soak.Subject.Route;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Makes random calls to a pool, from a thread of the crew or from inside a task. */
final class Client {
    private static final long NEAR_NANOS = 200_000;

    /** Far enough for the scheduler to keep the timer in a bucket at first. It holds the lifetime up, so it is rare. */
    private static final long BUCKETED_NANOS = MILLISECONDS.toNanos(20);

    private final Subject subject;
    private final Plan plan;
    private final SplittableRandom random;

    /** Shared by the clients, so that they cancel and remove each other's tasks, even in mid-submission. */
    private final AtomicReferenceArray<Task> recent;

    private final boolean isInsideTask;

    Client(Subject subject, SplittableRandom random) {
        this(subject, random, new AtomicReferenceArray<>(8), false);
    }

    private Client(Subject subject, SplittableRandom random, AtomicReferenceArray<Task> recent, boolean isInsideTask) {
        this.subject = subject;
        this.plan = subject.plan;
        this.random = random;
        this.recent = recent;
        this.isInsideTask = isInsideTask;
    }

    Client colleague() {
        return new Client(subject, random.split(), recent, false);
    }

    /** Short bursts are the likelier, since a later task would rescue one that was stranded. */
    void burst() {
        for (int calls = 1 + random.nextInt(1 << random.nextInt(6)); calls > 0; calls--) {
            call();
        }
    }

    void call() {
        if (happens(Hazard.CANCELS, 5)) {
            withRecentTask(task -> task.cancel(happens(Hazard.INTERRUPTS, 2)));
        } else if (happens(Hazard.CANCELS, 16)) {
            subject.pool.purge();
        } else if (happens(Hazard.REMOVALS, 5)) {
            withRecentTask(subject::remove);
        } else if (happens(Hazard.RESIZES, 6)) {
            new Resizer(subject, random).change();
        } else if (happens(Hazard.INTERRUPTS, 8)) {
            interruptWorker();
        } else if (happens(Hazard.OBSERVERS, 12)) {
            observe();
        } else if (happens(Hazard.INTERRUPTS, 12)) {
            Thread.currentThread().interrupt();
            submit();
        } else {
            submit();
        }
        if (!isInsideTask) {
            Thread.interrupted();
        }
    }

    private boolean happens(Hazard hazard, int oneIn) {
        return plan.has(hazard) && random.nextInt(oneIn) == 0;
    }

    private void withRecentTask(Consumer<Task> action) {
        Task task = recent.getAcquire(random.nextInt(recent.length()));
        if (task != null) {
            action.accept(task);
        }
    }

    private void interruptWorker() {
        List<Thread> workers = subject.workers.all();
        if (!workers.isEmpty()) {
            workers.get(random.nextInt(workers.size())).interrupt();
        }
    }

    /** Figures that are read in motion need not agree, but reading them must not fail. */
    @SuppressWarnings("ReturnValueIgnored")
    private void observe() {
        switch (random.nextInt(3)) {
            case 0 -> ((HeddlePool) subject.pool).stats();
            case 1 -> subject.pool.toString();
            default -> subject.pool.getQueue().toArray();
        }
    }

    private void submit() {
        LaneRoute lane = subject.lanes.nextRoute(random);
        if (lane != null) {
            submit(subject.lanes.taskFor(lane, body(lane)), lane);
        } else if (plan.kind().isScheduler() && random.nextBoolean()) {
            schedule();
        } else if (plan.kind() == Kind.DELAY) {
            submit(Task.delayed(subject.faults, body(), random.nextLong(NEAR_NANOS)), Route.EXECUTE);
        } else {
            submit(Task.ranked(subject.faults, body(), random.nextInt(4)), route());
        }
    }

    private void submit(Task task, Route route) {
        recent.setRelease(random.nextInt(recent.length()), task);
        subject.submit(task, route);
    }

    private Route route() {
        if (plan.form() != Plan.Form.MIXED) {
            return subject.plainRoute();
        }
        return switch (random.nextInt(3)) {
            case 0 -> Route.EXECUTE;
            case 1 -> Route.SUBMIT;
            default -> (pool, task) -> pool.submit(Executors.callable(task));
        };
    }

    private void schedule() {
        long period = random.nextLong(1, NEAR_NANOS / 4);
        switch (random.nextInt(8)) {
            case 0 -> submit(series(), (pool, task) -> timers(pool).scheduleAtFixedRate(task, 0, period, NANOSECONDS));
            case 1 ->
                submit(series(), (pool, task) -> timers(pool).scheduleWithFixedDelay(task, 0, period, NANOSECONDS));
            default -> {
                long delay = delay();
                submit(
                        Task.delayed(subject.faults, notBefore(System.nanoTime() + delay, body()), delay),
                        (pool, task) -> timers(pool).schedule(task, delay, NANOSECONDS));
            }
        }
    }

    /** Only a scheduler promises this. Over a delay queue, a task that starts a thread runs at once. */
    private Runnable notBefore(long deadline, Runnable body) {
        return () -> {
            if (System.nanoTime() - deadline < 0) {
                subject.faults.add("A timer ran early");
            }
            body.run();
        };
    }

    /** The lifetime cancels far timers once the crew has returned, so a task must not add one after that. */
    private long delay() {
        if (!isInsideTask && random.nextInt(4) == 0) {
            return HOURS.toNanos(1);
        }
        return random.nextInt(500) == 0 ? BUCKETED_NANOS : random.nextLong(NEAR_NANOS);
    }

    private static ScheduledExecutorService timers(ThreadPoolExecutor pool) {
        return (ScheduledExecutorService) pool;
    }

    private Task series() {
        return Task.periodic(subject.faults, new Series(random.nextInt(1, 5)));
    }

    private Runnable body() {
        return body(null);
    }

    /** A task of a lane dawdles more often, since only a slow one can be overlapped or overtaken. */
    private Runnable body(LaneRoute lane) {
        // A task that runs in its caller may get the interrupt for the caller's deadline.
        boolean mayOverrun = (lane != null && lane.mayExpire())
                || (isInsideTask
                        && plan.policy() == Policy.CALLER_RUNS
                        && plan.lanes().has(LanePlan.Option.DEADLINES));
        Client nested = happens(Hazard.NESTED_CALLS, 3) ? new Client(subject, random.split(), recent, true) : null;
        boolean dawdles = random.nextInt(lane == null ? 32 : 4) == 0;
        boolean fails = happens(Hazard.THROWING_TASKS, 12);
        return () -> {
            if (dawdles) {
                LockSupport.parkNanos(1);
            }
            if (nested != null) {
                nested.call();
                nested.call();
            }
            if (Thread.currentThread().isInterrupted() && !mayOverrun && !subject.mayInterruptTasks()) {
                subject.faults.add("The pool interrupted a running task");
            }
            if (fails) {
                throw new InjectedFailure(Source.TASK);
            }
        };
    }
}
