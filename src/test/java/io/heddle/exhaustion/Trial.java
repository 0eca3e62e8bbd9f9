package io.heddle.exhaustion;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.heddle.HeddleTasks;
import io.heddle.exhaustion.Job.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;

/**
 * One pool that goes through one scenario, with a record of every call. Whatever {@link #act} needs is made beforehand,
 * so that only the pool asks for memory there.
 */
final class Trial {
    final Kind kind;
    final Scenario scenario;
    final ExecutorService pool;
    final Gate gate = new Gate();
    final List<Job> jobs = new ArrayList<>();

    /** Whether the shortage is a real one, which lasts far longer than an injected one. */
    final boolean isLong;

    /** The jobs for the next {@link #act}. */
    Job[] next;

    /** The job that the scenario cancels or watches. */
    Job target;

    Throwable thrown;
    List<Runnable> handedBack = List.of();
    boolean stopReturned;

    Trial(Kind kind, Scenario scenario, boolean isLong) {
        this.kind = kind;
        this.scenario = scenario;
        this.isLong = isLong;
        pool = kind.create();
        scenario.prepare(this);
        reload();
        Patience.awaitQuiet();
    }

    /** Gets ready for another {@link #act}. */
    void reload() {
        next = new Job[scenario.jobsSubmitted()];
        for (int index = 0; index < next.length; index++) {
            next[index] = add(new Job());
        }
    }

    void act() {
        thrown = null;
        try {
            scenario.act(this);
        } catch (Throwable failure) {
            thrown = failure;
        }
    }

    Job add(Job job) {
        jobs.add(job);
        return job;
    }

    void execute(Job job) {
        job.call = Call.THREW;
        pool.execute(job);
        job.call = Call.RETURNED;
    }

    void submit(Job job) {
        job.call = Call.THREW;
        job.future = pool.submit(job);
        job.call = Call.RETURNED;
    }

    void execute(Job job, Address address) {
        job.address = address;
        job.call = Call.THREW;
        address.laneOf(pool).execute(job);
        job.call = Call.RETURNED;
    }

    void submit(Job job, Address address) {
        job.address = address;
        job.call = Call.THREW;
        job.future = address.laneOf(pool).run(job);
        job.call = Call.RETURNED;
    }

    void schedule(Job job, long nanos) {
        job.call = Call.THREW;
        job.future = ((ScheduledExecutorService) pool).schedule(job, nanos, NANOSECONDS);
        job.call = Call.RETURNED;
    }

    void scheduleFar(Job job) {
        job.isFar = true;
        job.mayBeCancelled = true;
        schedule(job, HOURS.toNanos(1));
    }

    void repeat(Job job, boolean atFixedRate) {
        var scheduler = (ScheduledExecutorService) pool;
        long period = isLong ? 10 : 1;
        job.isPeriodic = true;
        job.call = Call.THREW;
        job.future = atFixedRate
                ? scheduler.scheduleAtFixedRate(job, 0, period, MILLISECONDS)
                : scheduler.scheduleWithFixedDelay(job, 0, period, MILLISECONDS);
        job.call = Call.RETURNED;
    }

    void shutdownNow() {
        if (!stopReturned) {
            handedBack = pool.shutdownNow();
            stopReturned = true;
        }
    }

    /** Holds as many tasks at the gate as the pool must be able to run at once. */
    void occupy(Gate where, Error failure, boolean withFutures) {
        for (int worker = 0; worker < kind.width; worker++) {
            Job job = add(new Job(where, failure));
            if (withFutures) {
                submit(job);
            } else {
                execute(job);
            }
            int number = worker + 1;
            Patience.await(
                    () -> job.runs.get() > 0,
                    () -> "A later task never started (" + number + " of " + kind.width + " at once)");
        }
    }

    void occupy() {
        occupy(gate, null, false);
    }

    /** Like {@link #occupy()}, but one of the tasks at the gate holds the address's key. */
    void occupy(Address address) {
        Job holder = add(new Job(gate, null));
        submit(holder, address);
        Job other = add(new Job(gate, null));
        execute(other);
        Patience.await(() -> holder.runs.get() > 0 && other.runs.get() > 0, () -> "A task of a lane never started");
    }

    /** Queues so many tasks, with and without futures in turn. */
    void queue(int count, Address address) {
        for (int index = 0; index < count; index++) {
            if (index % 2 == 0) {
                submit(add(new Job()), address);
            } else {
                execute(add(new Job()), address);
            }
        }
    }

    void queueTarget(Address address) {
        target = add(new Job());
        target.mayBeCancelled = true;
        submit(target, address);
    }

    /** Leaves the pool with all of its workers started and waiting for work. */
    void idle() {
        var warmUp = new Gate();
        occupy(warmUp, null, false);
        warmUp.open();
    }

    /** A scheduler's {@code execute} is left out, since what it would hand back cannot be matched with a job. */
    void queueBacklog() {
        for (int index = 0; index < Kind.BLOCKING_CAPACITY && kind != Kind.CACHED; index++) {
            if (kind.isScheduler() || index % 2 == 0) {
                submit(add(new Job()));
            } else {
                execute(add(new Job()));
            }
        }
    }

    boolean wasHandedBack(Job job) {
        for (Runnable element : handedBack) {
            if (element == job
                    || element == job.future
                    || (job.address != null && HeddleTasks.submitted(element) == job)) {
                return true;
            }
        }
        return false;
    }

    /** Returns a job that the pool should be getting on with, or null if there is none. */
    Job outstanding() {
        for (Job job : jobs) {
            boolean isOwed = job.call == Call.RETURNED && !job.isFar && !job.isPeriodic && !wasHandedBack(job);
            if (isOwed && (job.future == null ? job.runs.get() == 0 : !job.future.isDone())) {
                return job;
            }
        }
        return null;
    }

    @Override
    public String toString() {
        return scenario + " on " + kind;
    }
}
