package io.heddle;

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
    private final String label;
    private final Diagnostician diagnostician;
    private final @Nullable Watchdog watchdog;
    private volatile @Nullable Runnable unregistration;
    private volatile @Nullable PoolStats lastEmitted;

    /** The label is what the recorder's events call the pool. */
    Observation(Engine engine, Roster roster, Meters meters, Options options, String label) {
        this.engine = engine;
        this.roster = roster;
        this.meters = meters;
        this.options = options;
        this.label = label;
        diagnostician = new Diagnostician(engine, roster);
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
            unregistration = ManagedPool.register(this, engine, label);
        }
    }

    String label() {
        return label;
    }

    PoolStats stats() {
        TaskCounts counts = roster.counts();
        var levels = new PoolStats.Levels(
                engine.limits(),
                roster.members().size(),
                counts.active(),
                roster.largestSize(),
                Tasks.sizeWithoutLocking(engine.queue()),
                Tasks.capacity(engine.queue()));
        Optional<Meters.Timing> timing = Optional.ofNullable(meters.timingSoFar());
        var totals = new PoolStats.Totals(
                Parker.system.nanoTime() - created,
                counts.completed(),
                meters.failed.sum(),
                meters.rejected.sum(),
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
        return diagnostician.diagnose(Examination.of(engine, this), stuckAfterNanos);
    }

    void emitStatistics() {
        PoolStats previous = lastEmitted;
        PoolStats now = stats();
        lastEmitted = now;
        FlightEvents.statistics(label, now, previous == null ? now : now.minus(previous));
    }

    void rejected(Runnable task, Admission.Verdict verdict) {
        meters.rejected.increment();
        if (Flight.isOn()) {
            FlightEvents.rejected(label, task, verdict);
        }
    }

    void workerStarted() {
        workerBecameBusy();
        try {
            if (Flight.AVAILABLE) {
                FlightStatistics.workerStarted(this);
            }
            if (Flight.isOn()) {
                FlightEvents.workerStarted(label);
            }
        } catch (Throwable failure) {
            // A security manager may forbid it, say. The worker has tasks to run all the same.
            Failures.log(System.Logger.Level.DEBUG, options.title() + " cannot use the Flight Recorder", failure);
        }
    }

    void workerBecameBusy() {
        if (watchdog != null) {
            watchdog.workerBecameBusy();
        }
    }

    void workerStopped(long completed) {
        if (Flight.isOn()) {
            FlightEvents.workerStopped(label, completed);
        }
        if (Flight.AVAILABLE) {
            FlightStatistics.workerStopped(this);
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
