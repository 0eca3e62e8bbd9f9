package io.heddle.internal.monitor;

import io.heddle.Distribution;
import io.heddle.PoolStats;
import io.heddle.internal.agent.Agents;
import io.heddle.internal.engine.Verdict;
import io.heddle.internal.task.WrappedTask;
import io.heddle.internal.util.HeapRoom;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import jdk.jfr.AnnotationElement;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.EventFactory;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Threshold;
import jdk.jfr.Timespan;
import jdk.jfr.ValueDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * The Flight Recorder's events. Use this class only if {@code Jfr.isOn}. No method that emits an event throws.
 *
 * <p>The recorder rewrites a subclass of {@link Event} to call its own internals, which an OSGi bundle's class loader
 * cannot see. So the events come from an {@link EventFactory}, whose classes are the recorder's own. They are defined
 * under a lock and not in a static initializer, which would stay broken if memory or stack ran out in it once.
 */
final class JfrEvents {
    /** What the recorder shows as "N/A". */
    private static final long UNKNOWN = Long.MIN_VALUE;

    private static volatile @Nullable JfrEvents defined;
    private static volatile boolean isImpossible;

    private final Kind rejection = new Kind(
            "Rejection",
            "Task Rejected",
            List.of(annotation(StackTrace.class, true)),
            field(Class.class, "taskClass", "Task Class"),
            field(String.class, "reason", "Reason"));

    private final Kind slowTask = new Kind(
            "SlowTask",
            "Slow Task",
            List.of(annotation(StackTrace.class, false), annotation(Threshold.class, "100 ms")),
            field(Class.class, "taskClass", "Task Class"));

    private final Kind workerStart =
            new Kind("WorkerStart", "Worker Start", List.of(annotation(StackTrace.class, false)));

    private final Kind workerStop = new Kind(
            "WorkerStop",
            "Worker Stop",
            List.of(annotation(StackTrace.class, false)),
            field(long.class, "completed", "Completed Tasks"));

    private final Kind statistics = new Kind(
            "Statistics",
            "Pool Statistics",
            List.of(
                    annotation(StackTrace.class, false),
                    annotation(Period.class, "1 s"),
                    annotation(
                            Description.class,
                            "Counts are totals. Percentiles cover the time since the pool's previous event.")),
            field(int.class, "threads", "Threads"),
            field(int.class, "activeThreads", "Active Threads"),
            field(int.class, "queueSize", "Queue Size"),
            field(long.class, "completed", "Completed"),
            field(long.class, "failed", "Failed"),
            field(long.class, "rejected", "Rejected"),
            timespan("queueWaitP50", "Queue Wait p50"),
            timespan("queueWaitP99", "Queue Wait p99"),
            timespan("runTimeP50", "Run Time p50"),
            timespan("runTimeP99", "Run Time p99"));

    private JfrEvents() {}

    /** Defines the events if need be. Only a failure for want of memory or stack is worth another attempt. */
    static boolean areDefined() {
        if (defined == null && !isImpossible) {
            synchronized (JfrEvents.class) {
                try {
                    if (defined == null && !isImpossible) {
                        HeapRoom.require();
                        defined = new JfrEvents();
                    }
                } catch (RuntimeException | LinkageError lasting) {
                    isImpossible = true;
                    LostEvents.note(lasting);
                }
            }
        }
        return defined != null;
    }

    private static JfrEvents events() {
        return Objects.requireNonNull(defined);
    }

    static void rejected(String pool, Runnable task, Verdict verdict) {
        try {
            events().rejection.emit(pool, classOf(task), verdict.name());
        } catch (Throwable failure) {
            LostEvents.note(failure);
        }
    }

    /** Returns null if no recording wants slow tasks. */
    static @Nullable Object beginTask() {
        try {
            Kind kind = events().slowTask;
            if (!kind.type.isEnabled()) {
                return null;
            }
            Event event = kind.factory.newEvent();
            event.begin();
            return event;
        } catch (Throwable failure) {
            LostEvents.note(failure);
            return null;
        }
    }

    static void endTask(Object begun, String pool, Runnable task) {
        try {
            Event event = (Event) begun;
            event.end();
            if (event.shouldCommit()) {
                commit(event, pool, classOf(task));
            }
        } catch (Throwable failure) {
            LostEvents.note(failure);
        }
    }

    static void workerStarted(String pool) {
        try {
            events().workerStart.emit(pool);
        } catch (Throwable failure) {
            LostEvents.note(failure);
        }
    }

    static void workerStopped(String pool, long completed) {
        try {
            events().workerStop.emit(pool, completed);
        } catch (Throwable failure) {
            LostEvents.note(failure);
        }
    }

    static void statistics(String pool, PoolStats totals, PoolStats interval) {
        try {
            Kind kind = events().statistics;
            kind.emit(
                    pool,
                    totals.threads(),
                    totals.activeThreads(),
                    totals.queueSize(),
                    totals.completed(),
                    totals.failed(),
                    totals.rejected(),
                    nanos(interval.queueWait(), 50),
                    nanos(interval.queueWait(), 99),
                    nanos(interval.runTime(), 50),
                    nanos(interval.runTime(), 99));
        } catch (Throwable failure) {
            LostEvents.note(failure);
        }
    }

    /** Has the recorder run the hook whenever statistics are due. */
    static void addStatisticsHook(Runnable hook) {
        FlightRecorder.addPeriodicEvent(events().statistics.factory.newEvent().getClass(), hook);
    }

    private static Class<?> classOf(Runnable task) {
        return Agents.original(WrappedTask.unwrap(task)).getClass();
    }

    private static long nanos(Optional<Distribution> distribution, double percentile) {
        return distribution.isPresent()
                ? distribution.get().percentile(percentile).toNanos()
                : UNKNOWN;
    }

    /** The values are in the order of the event's fields, of which the first is the pool. */
    private static void commit(Event event, Object... values) {
        for (int index = 0; index < values.length; index++) {
            event.set(index, values[index]);
        }
        event.commit();
    }

    private static AnnotationElement annotation(Class<? extends Annotation> type, Object value) {
        return new AnnotationElement(type, value);
    }

    private static ValueDescriptor field(Class<?> type, String name, String label) {
        return new ValueDescriptor(type, name, List.of(annotation(Label.class, label)));
    }

    private static ValueDescriptor timespan(String name, String label) {
        return new ValueDescriptor(
                long.class,
                name,
                List.of(annotation(Label.class, label), annotation(Timespan.class, Timespan.NANOSECONDS)));
    }

    /** One type of event. */
    private static final class Kind {
        final EventFactory factory;
        final EventType type;

        Kind(String name, String label, List<AnnotationElement> settings, ValueDescriptor... ownFields) {
            List<AnnotationElement> annotations = new ArrayList<>(settings);
            // With the dot, a tool that relocates the library would take the prefix for a package and change it.
            annotations.add(annotation(Name.class, String.join(".", "io.heddle", name)));
            annotations.add(annotation(Label.class, label));
            annotations.add(annotation(Category.class, new String[] {"Heddle"}));
            List<ValueDescriptor> fields = new ArrayList<>(List.of(ownFields));
            fields.add(0, field(String.class, "pool", "Pool"));
            factory = EventFactory.create(annotations, fields);
            type = factory.getEventType();
        }

        void emit(Object... values) {
            if (type.isEnabled()) {
                commit(factory.newEvent(), values);
            }
        }
    }
}
