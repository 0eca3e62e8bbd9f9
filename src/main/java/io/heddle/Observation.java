package io.heddle;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Everything that watches one pool: statistics, diagnosis, the watchdog, JMX and the Flight Recorder. It reads what the
 * workers write, and is told of the few events that cannot be read. No task's fate depends on it.
 */
final class Observation {
    /** What the builder was given. */
    record Settings(
            boolean timing,
            boolean jmx,
            long stuckAfterNanos,
            @Nullable Consumer<? super StuckTask> stuckTaskListener) {
        static final Settings NONE = new Settings(false, false, TimeUnit.SECONDS.toNanos(30), null);
    }

    /** Tells snapshots of this pool from others, without keeping the pool in memory. */
    private final Object identity = new Object();

    private final long created = Parker.system.nanoTime();
    private final Engine engine;
    private final Roster roster;
    private final Meters meters;
    private final Options options;
    private final Object pool;
    private final @Nullable Watchdog watchdog;

    @GuardedBy("this")
    private @Nullable Diagnostician diagnostician;

    private volatile @Nullable Runnable unregistration;
    private volatile @Nullable PoolStats lastEmitted;

    Observation(Engine engine, Roster roster, Meters meters, Options options, Object pool) {
        this.engine = engine;
        this.roster = roster;
        this.meters = meters;
        this.options = options;
        this.pool = pool;
        Consumer<? super StuckTask> listener = options.observation().stuckTaskListener();
        watchdog = listener == null ? null : new Watchdog(listener, options, roster);
        if (options.observation().timing()) {
            meters.setTiming(true);
        }
    }

    /** Call this once the pool is fully built, since it lets other threads in. */
    void publish() {
        if (options.observation().jmx()) {
            if (ModuleLayer.boot().findModule("java.management").isEmpty()) {
                throw new IllegalStateException("jmx needs the java.management module, which this runtime lacks");
            }
            unregistration = ManagedPool.register(this, engine, label());
        }
    }

    /** Returns what the recorder's events call the pool. */
    String label() {
        String name = options.name();
        return name != null
                ? name
                : pool.getClass().getName() + "@" + Integer.toHexString(System.identityHashCode(pool));
    }

    /** Notes that watching the pool went wrong, which must not harm a task. With the heap full it does not even log. */
    void failed(Throwable failure) {
        try {
            if (!(failure instanceof VirtualMachineError)) {
                Failures.log(Level.DEBUG, options.title() + " could not record an event", failure);
            }
        } catch (VirtualMachineError noRoomToSaySo) {
            // The caller may have a task in hand.
        }
    }

    PoolStats stats() {
        TaskCounts counts = roster.counts();
        var levels = new PoolStats.Levels(
                engine.limits(),
                roster.size(),
                counts.active(),
                roster.largestSize(),
                Tasks.sizeWithoutLocking(engine.queue()),
                Tasks.capacity(engine.queue()));
        Optional<Meters.Timing> timing = Optional.ofNullable(meters.timingSoFar());
        var totals = new PoolStats.Totals(
                Parker.system.nanoTime() - created,
                counts.completed(),
                meters.failed.get(),
                meters.rejected.get(),
                timing.flatMap(histograms -> histograms.waits().snapshot()),
                timing.flatMap(histograms -> histograms.runs().snapshot()));
        return new PoolStats(identity, options.name(), levels, totals, meters.timing() != null, false);
    }

    List<Finding> diagnose() {
        return diagnose(options.observation().stuckAfterNanos());
    }

    List<Finding> diagnose(Duration stuckAfter) {
        return diagnose(Arguments.positive(stuckAfter, "stuckAfter"));
    }

    private List<Finding> diagnose(long stuckAfterNanos) {
        return diagnostician().diagnose(Examination.of(engine, this), stuckAfterNanos);
    }

    private synchronized Diagnostician diagnostician() {
        if (diagnostician == null) {
            diagnostician = new Diagnostician(engine, roster);
        }
        return diagnostician;
    }

    void emitStatistics() {
        PoolStats previous = lastEmitted;
        PoolStats now = stats();
        lastEmitted = now;
        FlightEvents.statistics(label(), now, previous == null ? now : now.minus(previous));
    }

    void rejected(Runnable task, Admission.Verdict verdict) {
        meters.rejected.incrementAndGet();
        try {
            if (Flight.isOn()) {
                FlightEvents.rejected(label(), task, verdict);
            }
        } catch (Throwable failure) {
            failed(failure);
        }
    }

    void workerStarted() {
        workerBecameBusy();
        try {
            if (Flight.AVAILABLE) {
                FlightStatistics.workerStarted(this);
            }
            if (Flight.isOn()) {
                FlightEvents.workerStarted(label());
            }
        } catch (Throwable failure) {
            // A security manager may forbid it, say. The worker has tasks to run all the same.
            failed(failure);
        }
    }

    void workerBecameBusy() {
        if (watchdog != null) {
            watchdog.ensureRunning();
        }
    }

    void workerStopped(long completed) {
        try {
            if (Flight.AVAILABLE) {
                FlightStatistics.workerStopped(this);
            }
            if (Flight.isOn()) {
                FlightEvents.workerStopped(label(), completed);
            }
        } catch (Throwable failure) {
            failed(failure);
        }
    }

    void terminated() {
        if (watchdog != null) {
            watchdog.stop();
        }
        Runnable unregister = unregistration;
        if (unregister != null) {
            unregister.run();
        }
    }
}
