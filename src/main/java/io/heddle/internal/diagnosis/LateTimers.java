package io.heddle.internal.diagnosis;

import io.heddle.Finding;
import io.heddle.Finding.Kind;
import io.heddle.internal.engine.Worker;
import io.heddle.internal.util.Text;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a scheduler whose timers run late, and the tasks that hold its threads. */
final class LateTimers {
    /** One timer that is this late makes a finding. Otherwise it takes two hold-ups. */
    private static final long LATE_NANOS = 250_000_000;

    private static final long LEAST_SILENCE_NANOS = 2_000_000_000;
    private static final int TASKS_SHOWN = 3;

    private LateTimers() {}

    static Optional<Finding> find(WatchedPool pool, Load load) {
        long lateNanos = Stream.of(load.first(), load.last())
                .mapToLong(stats -> stats.oldestWait().orElse(Duration.ZERO).toNanos())
                .max()
                .orElseThrow();
        boolean isLateNow = lateNanos >= LATE_NANOS
                && load.demand().saturated()
                && load.last().oldestWait().isPresent();
        Optional<RecentEvents.Window> holdUps = ongoing(pool.trouble.holdUps);
        Optional<RecentEvents.Window> overruns = ongoing(pool.trouble.overruns);
        String latest = "A timer was " + Text.duration(pool.trouble.latestHoldUpNanos) + " late.";
        // A series that falls behind is first taken for another task's victim.
        if (overruns.filter(window -> window.events()
                        >= holdUps.map(RecentEvents.Window::events).orElse(0L))
                .isPresent()) {
            return Optional.of(
                    new Finding(
                            Kind.LATE_TIMERS,
                            "A periodic task takes longer than its period, and so falls further and further behind.",
                            latest
                                    + describe(overruns.get(), "made itself late")
                                    + Stacks.grouped(pool.workersInTasks()),
                            "Make it faster, lengthen its period or use scheduleWithFixedDelay. More threads would not help it."));
        }
        if (!isLateNow
                && holdUps.filter(window -> window.events() > 1 || pool.trouble.latestHoldUpNanos >= LATE_NANOS)
                        .isEmpty()) {
            return Optional.empty();
        }
        List<Worker> workers = pool.workersInTasks();
        return Optional.of(
                new Finding(
                        Kind.LATE_TIMERS,
                        "Timers run late, because other tasks hold the scheduler's threads.",
                        (isLateNow ? "The first timer is " + Text.duration(lateNanos) + " late." : latest)
                                + " Threads busy now: " + workers.size() + " of "
                                + load.last().threads() + "."
                                + holdUps.map(window -> describe(window, "held a timer up"))
                                        .orElse("")
                                + Stacks.grouped(workers),
                        "Have those tasks hand their work to another pool, or raise the core size so that each has a thread and one is left."));
    }

    private static Optional<RecentEvents.Window> ongoing(RecentEvents events) {
        return events.windows().stream()
                .reduce((shorter, longer) -> longer)
                .filter(window -> events.areOngoing(LEAST_SILENCE_NANOS));
    }

    private static String describe(RecentEvents.Window window, String deed) {
        return window.causes().stream()
                .limit(TASKS_SHOWN)
                .map(task -> Stacks.line(task.replaceFirst("(.*)\\$\\$Lambda.*", "A lambda in $1") + " " + deed + " "
                        + Text.count(window.count(task), "time") + " in the last " + Text.duration(window.nanos())))
                .collect(Collectors.joining());
    }
}
