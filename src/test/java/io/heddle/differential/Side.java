package io.heddle.differential;

import static java.util.concurrent.TimeUnit.HOURS;

import io.heddle.testing.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;

/** One of the two pools in a comparison, with its jobs and a record of what its hooks and jobs have seen. */
final class Side implements AutoCloseable {
    final Workers workers = new Workers(this::uncaught);
    final List<Job> jobs = new CopyOnWriteArrayList<>();
    final Amendments amendments;
    final ThreadPoolExecutor pool;

    private final Queue<String> events = new ConcurrentLinkedQueue<>();
    private final Rest rest;
    private Job handedOver;

    Side(Function<Side, ThreadPoolExecutor> maker, Function<Side, Amendments> amender) {
        amendments = amender.apply(this);
        pool = maker.apply(this);
        rest = new Rest(pool, workers);
        // No worker may time out while the pools are being compared.
        pool.setKeepAliveTime(1, HOURS);
        pool.setRejectedExecutionHandler(amendments.handler(pool.getRejectedExecutionHandler()));
    }

    /** Takes the step, waits for all that follows from it, and returns what can then be observed. */
    Map<String, Object> take(Step step) {
        handedOver = null;
        String result = workers.holdBackDuring(() -> resultOf(step));
        rest.await(handedOver);
        // Sorted, since two workers that start together do so in either order.
        List<String> seen = events.stream().sorted().toList();
        events.clear();
        return new Observer(this).observe(result, seen);
    }

    private String resultOf(Step step) {
        try {
            return String.valueOf(step.action().apply(this));
        } catch (RuntimeException thrown) {
            return "threw " + thrown.getClass().getName();
        }
    }

    /** @param isDue whether an idle worker would take the job at once */
    Job newJob(Job.Trap trap, boolean isDue) {
        var job = new Job(this, jobs.size(), trap);
        jobs.add(job);
        if (isDue && rest.hasIdleWorker() && !pool.isShutdown()) {
            handedOver = job;
        }
        return job;
    }

    /** The only way to learn which timer a scheduler's {@code execute} has made. */
    <V> RunnableScheduledFuture<V> noteTimer(RunnableScheduledFuture<V> timer) {
        jobs.get(jobs.size() - 1).element = timer;
        return timer;
    }

    void beforeExecute(Runnable element) {
        workers.awaitEndOfCall();
        Job job = jobOf(element);
        job.reachedWorker = true;
        note("beforeExecute of " + job);
        if (job.trap == Job.Trap.BEFORE) {
            amendments.beforeExecuteThrows(element);
            throw new Job.Failure("beforeExecute of " + job);
        }
    }

    void afterExecute(Runnable element, Throwable failure) {
        Job job = jobOf(element);
        note("afterExecute of " + job + " with " + failure);
        if (job.trap == Job.Trap.AFTER && failure == null) {
            throw new Job.Failure("afterExecute of " + job);
        }
    }

    void terminated() {
        note("terminated, with isTerminating " + pool.isTerminating() + " and isTerminated " + pool.isTerminated());
    }

    void uncaught(Throwable failure) {
        note("uncaught " + failure);
    }

    void note(String event) {
        events.add(event);
    }

    /** Goes by identity, so a pool that wraps what it queues is found out. */
    @SuppressWarnings("ReferenceEquality")
    Job jobOf(Object element) {
        return jobs.stream()
                .filter(job -> job.element == element)
                .findAny()
                .orElseThrow(() -> new AssertionError("Nobody submitted " + element));
    }

    /** A scheduler's timers come in no particular order, so they are put in their own. */
    @SuppressWarnings({"unchecked", "rawtypes"})
    List<Job> jobsOf(List<Runnable> elements) {
        List<Runnable> ordered = new ArrayList<>(elements);
        if (elements.stream().allMatch(RunnableScheduledFuture.class::isInstance)) {
            ((List) ordered).sort(null);
        }
        return ordered.stream().map(this::jobOf).toList();
    }

    List<Job> heldJobs() {
        return jobs.stream().filter(Job::isHeld).toList();
    }

    @Override
    public void close() {
        pool.shutdownNow();
        Waits.eventually("the workers end", () -> {
            heldJobs().forEach(job -> job.release(false));
            return workers.all().stream().noneMatch(Thread::isAlive);
        });
    }
}
