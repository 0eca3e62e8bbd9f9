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
public final class LateTimers {
    /** A task that runs this long, and makes a timer this late, has held it up. It takes two such to make a finding. */
    public static final long HOLD_UP_NANOS = 100_000_000;

    /** One timer that is this late makes a finding by itself. */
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
        Optional<RecentEvents.Window> holdUps = pool.trouble.holdUps.windows().stream()
                .reduce((shorter, longer) -> longer)
                .filter(window -> pool.trouble.holdUps.areOngoing(LEAST_SILENCE_NANOS));
        boolean wasLate = holdUps.filter(window -> window.events() > 1 || pool.trouble.latestHoldUpNanos >= LATE_NANOS)
                .isPresent();
        if (!isLateNow && !wasLate) {
            return Optional.empty();
        }
        List<Worker> workers = pool.workersInTasks();
        return Optional.of(
                new Finding(
                        Kind.LATE_TIMERS,
                        "Timers run late, because other tasks hold the scheduler's threads.",
                        (isLateNow
                                        ? "The first timer is " + Text.duration(lateNanos)
                                        : "A timer was " + Text.duration(pool.trouble.latestHoldUpNanos))
                                + " late. Threads busy now: " + workers.size() + " of "
                                + load.last().threads() + "."
                                + holdUps.map(LateTimers::describe).orElse("")
                                + Stacks.grouped(workers),
                        "Have those tasks hand their work to another pool, or raise the core size so that each has a thread and one is left."));
    }

    private static String describe(RecentEvents.Window holdUps) {
        return holdUps.causes().stream()
                .limit(TASKS_SHOWN)
                .map(task -> Stacks.line(task.replaceFirst("(.*)\\$\\$Lambda.*", "A lambda in $1") + " held a timer up "
                        + Text.count(holdUps.count(task), "time") + " in the last " + Text.duration(holdUps.nanos())))
                .collect(Collectors.joining());
    }
}
