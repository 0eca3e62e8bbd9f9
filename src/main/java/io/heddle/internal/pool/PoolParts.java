package io.heddle.internal.pool;

import io.heddle.Lane;
import io.heddle.PoolStats;
import io.heddle.internal.agent.Agents;
import io.heddle.internal.diagnosis.PoolRegistry;
import io.heddle.internal.diagnosis.RecentTrouble;
import io.heddle.internal.diagnosis.WatchedPool;
import io.heddle.internal.engine.Admission;
import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.BlockedSubmitters;
import io.heddle.internal.engine.CancelledFutures;
import io.heddle.internal.engine.CustomHandlers;
import io.heddle.internal.engine.Engine;
import io.heddle.internal.engine.IdleWait;
import io.heddle.internal.engine.Lifecycle;
import io.heddle.internal.engine.Limits;
import io.heddle.internal.engine.PendingWork;
import io.heddle.internal.engine.PoolHooks;
import io.heddle.internal.engine.PoolListeners;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.PurgingAdmission;
import io.heddle.internal.engine.RejectionMessages;
import io.heddle.internal.engine.Rejector;
import io.heddle.internal.engine.Resizer;
import io.heddle.internal.engine.Shutdown;
import io.heddle.internal.engine.TaskRunner;
import io.heddle.internal.engine.WorkerFactory;
import io.heddle.internal.engine.WorkerList;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.future.FutureOwner;
import io.heddle.internal.measure.PoolFigures;
import io.heddle.internal.monitor.JfrListener;
import io.heddle.internal.monitor.JmxRegistration;
import io.heddle.internal.monitor.PoolMonitor;
import io.heddle.internal.monitor.Statistics;
import io.heddle.internal.monitor.Stopwatch;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.sizing.Sizing;
import io.heddle.internal.task.TaskFactory;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes the parts of one pool, hands each what it needs, and holds those that the public classes forward to. Only the
 * public classes and this package use it, so no part can look up another.
 */
public final class PoolParts {
    public final PoolState state;
    public final WorkQueue queue;
    public final WorkerList workerList = new WorkerList();
    public final TaskFactory tasks;
    public final FutureOwner futures;
    public final Engine engine;
    public final Rejector rejector;
    public final Backlog backlog;
    public final Resizer resizer;
    public final Shutdown shutdown;
    public final PoolMonitor monitor;

    /** Used by a plain pool only. */
    public final Submitter submitter;

    final PoolListeners listeners = new PoolListeners();
    final Sizing sizing;
    private final Lifecycle lifecycle;
    final WorkerSet workers;

    private final Profile profile;
    private final @Nullable JmxRegistration jmx;

    /**
     * What the public class provides. Nothing is called on the pool here, since it may still be being constructed.
     *
     * @param created when that was, which is where its statistics begin
     */
    public record Host(
            ThreadPoolExecutor pool,
            PoolHooks hooks,
            Function<PoolFigures, PoolStats> snapshots,
            long created,
            PoolRegistry.Member member) {}

    public PoolParts(
            Host host,
            Profile profile,
            PoolState state,
            WorkQueue queue,
            Limits limits,
            RejectedExecutionHandler handler) {
        Preloading.ensureDone();
        this.state = state;
        this.queue = queue;
        this.profile = profile;
        ThreadPoolExecutor pool = host.pool();
        var work = new PendingWork(state, queue);
        var blocked = new BlockedSubmitters();
        var cancelled = new CancelledFutures();
        sizing = profile.newSizing(state, work, limits, queue);

        String name = Objects.requireNonNullElse(profile.name(), host.member().place);
        var statistics = new Statistics(name, workerList, sizing, queue, host.snapshots(), host.created());
        var jfr = new JfrListener(name, statistics);
        var trouble = new RecentTrouble(workerList);
        listeners.add(statistics);
        listeners.add(jfr);
        listeners.add(trouble);
        listeners.add(host.member());
        statistics.setTiming(profile.monitorSettings().timing());

        // Not a lambda, since linking a JVM's first lambda takes longer than making a pool.
        var runners = new TaskRunner.Factory() {
            @Override
            public TaskRunner newRunner() {
                return profile.newRunner(
                        state,
                        listeners,
                        new Stopwatch(statistics, queue, jfr, trouble, listeners),
                        host.hooks(),
                        sizing);
            }
        };
        lifecycle = new Lifecycle(state, workerList, work, listeners, host.hooks());
        var workerFactory =
                new WorkerFactory(pool, runners, queue, sizing, work, blocked, listeners, profile.hasThreadPerTask());
        workers = new WorkerSet(
                state, workerList, sizing, work, lifecycle, workerFactory, profile.newStartFailurePolicy());
        backlog = new Backlog(queue, state, workers, blocked, listeners);
        shutdown = profile.newShutdown(state, lifecycle, workers, backlog, blocked);
        profile.addListeners(listeners, new EngineParts(state, queue, sizing, workerList, workers, lifecycle, backlog));

        futures = profile.newFutureOwner(state, cancelled, listeners);
        tasks = profile.newTaskFactory(futures, queue);
        Admission admission = profile.newAdmission(sizing, state, workers, backlog);
        var purging = new PurgingAdmission(admission, cancelled, backlog, queue);
        rejector = new Rejector(
                handler,
                pool,
                state,
                purging,
                blocked,
                listeners,
                new RejectionMessages(profile.name(), state, admission, workerList, sizing, queue),
                profile.newDiscardOldest(pool, state, queue, purging, lifecycle),
                new CustomHandlers(pool, state, tasks, work, sizing, workers, lifecycle, backlog));
        engine = new Engine(state, tasks, admission, purging, blocked, rejector);
        resizer = new Resizer(sizing, queue, admission, workers, lifecycle, blocked);

        // Under an agent, a pool that has a decorator adds the submitter's context there instead.
        submitter = Agents.IS_PRESENT && !tasks.decorates()
                ? new AgentSubmitter(engine, tasks, backlog, queue)
                : new Submitter(engine, tasks, backlog);

        var watched = new WatchedPool(
                name,
                host.member().place,
                new WatchedPool.Parts(state, workerList, sizing, queue, rejector),
                statistics,
                trouble,
                profile.monitorSettings().stuckAfterNanos());
        monitor = new PoolMonitor(state, workerList, queue, statistics, watched);
        jmx = profile.monitorSettings().jmx() ? new JmxRegistration(name, monitor, resizer) : null;
        if (jmx != null) {
            listeners.add(jmx);
        }
        host.member().attach(watched);
    }

    /**
     * A builder calls this once the pool is fully constructed, since registering with JMX lets other threads call the
     * pool.
     */
    public void publish() {
        if (jmx != null) {
            jmx.register();
        }
    }

    public boolean awaitIdle(long nanos) throws InterruptedException {
        if (shutdown.isCalledByWorker()) {
            throw new IllegalStateException(
                    "awaitIdle was called by one of the pool's own tasks, and would wait for itself");
        }
        return new IdleWait(queue, workerList, lifecycle, profile::hasPendingNotices).await(nanos);
    }

    public Lane lane() {
        return profile.lane(engine, futures);
    }

    /** Returns this, for a call that changes the pool's settings. It throws if the pool allows none. */
    public PoolParts toConfigure() {
        profile.checkConfigurable();
        return this;
    }

    public void setHandler(RejectedExecutionHandler handler) {
        profile.checkHandler(handler);
        rejector.setHandler(handler);
    }
}
