package io.heddle.differential;

import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;

/** Reads all that a user can see of a pool at rest, in terms that do not depend on whose pool it is. */
record Observer(Side side) {
    Map<String, Object> observe(String result, List<String> events) {
        Map<String, Object> seen = new LinkedHashMap<>();
        seen.put("result", result);
        seen.put("events", events);
        readState(side.pool, seen);
        readSettings(side.pool, seen);
        for (Job job : side.jobs) {
            if (job.future() != null) {
                seen.put("future of " + job, describe(job.future()));
            }
        }
        return seen;
    }

    private void readState(ThreadPoolExecutor pool, Map<String, Object> seen) {
        seen.put("queue", side.jobsOf(List.copyOf(pool.getQueue())).toString());
        seen.put("remainingCapacity", pool.getQueue().remainingCapacity());
        seen.put("running", side.heldJobs().toString());
        seen.put("getPoolSize", pool.getPoolSize());
        seen.put("getActiveCount", pool.getActiveCount());
        seen.put("getLargestPoolSize", pool.getLargestPoolSize());
        seen.put("getTaskCount", pool.getTaskCount());
        seen.put("getCompletedTaskCount", pool.getCompletedTaskCount());
        seen.put("isShutdown", pool.isShutdown());
        seen.put("isTerminating", pool.isTerminating());
        seen.put("isTerminated", pool.isTerminated());
        String description = pool.toString();
        seen.put("toString", description.substring(description.indexOf('[')));
    }

    private static void readSettings(ThreadPoolExecutor pool, Map<String, Object> seen) {
        seen.put("getCorePoolSize", pool.getCorePoolSize());
        seen.put("getMaximumPoolSize", pool.getMaximumPoolSize());
        seen.put("getKeepAliveTime", pool.getKeepAliveTime(NANOSECONDS));
        seen.put("allowsCoreThreadTimeOut", pool.allowsCoreThreadTimeOut());
        if (pool instanceof ScheduledThreadPoolExecutor scheduler) {
            seen.put("removes on cancel", scheduler.getRemoveOnCancelPolicy());
            seen.put("keeps delayed tasks", scheduler.getExecuteExistingDelayedTasksAfterShutdownPolicy());
            seen.put("keeps periodic tasks", scheduler.getContinueExistingPeriodicTasksAfterShutdownPolicy());
        }
    }

    private static String describe(Future<?> future) {
        if (future.isCancelled()) {
            return "cancelled";
        }
        if (!future.isDone()) {
            return future instanceof Delayed timer ? "due in " + nearestHour(timer) + " h" : "pending";
        }
        try {
            return "returned " + resultOf(future);
        } catch (Exception failed) {
            return "threw " + failed;
        }
    }

    private static long nearestHour(Delayed timer) {
        return Math.round((double) timer.getDelay(MINUTES) / HOURS.toMinutes(1));
    }
}
