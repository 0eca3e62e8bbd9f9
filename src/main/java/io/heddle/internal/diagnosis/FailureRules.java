package io.heddle.internal.diagnosis;

import io.heddle.Finding;
import io.heddle.Finding.Kind;
import io.heddle.internal.util.Text;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds tasks that throw, from a pool's {@link RecentTrouble}. */
final class FailureRules {
    private static final long LEAST_SILENCE_NANOS = 10_000_000_000L;
    private static final int LEAST_FAILURES = 5;
    private static final int CAUSES_SHOWN = 3;

    /** So many tasks since the latest failures began are enough to show that those have stopped. */
    private static final int TASKS_TO_RECOVER = 20;

    private FailureRules() {}

    static Optional<Finding> failing(RecentEvents failures) {
        List<RecentEvents.Window> windows = failures.windows();
        if (windows.isEmpty() || !failures.areOngoing(LEAST_SILENCE_NANOS) || hasRecovered(windows.get(0))) {
            return Optional.empty();
        }
        return windows.stream()
                .filter(FailureRules::mostFail)
                .reduce((shorter, longer) -> longer)
                .map(window -> new Finding(
                        Kind.FAILING,
                        "Most tasks throw.",
                        "In the last " + Text.duration(window.nanos()) + ", " + window.events() + " of "
                                + tasksIn(window) + " did."
                                + window.causes().stream()
                                        .limit(CAUSES_SHOWN)
                                        .map(cause -> Stacks.line(window.count(cause) + " threw "
                                                + failures.exampleOf(cause)
                                                        .map(RecentTrouble::describe)
                                                        .orElse(cause)))
                                        .collect(Collectors.joining()),
                        "Fix what makes them throw. The pool's size and queue are not the cause."));
    }

    /** A task counts as failed a moment before it counts as completed. */
    private static long tasksIn(RecentEvents.Window window) {
        return Math.max(window.completed(), window.events());
    }

    private static boolean hasRecovered(RecentEvents.Window latest) {
        return latest.completed() >= TASKS_TO_RECOVER && latest.completed() > 4 * latest.events();
    }

    /** The failures have to outnumber the rest by more than chance would give. */
    private static boolean mostFail(RecentEvents.Window window) {
        long tasks = tasksIn(window);
        return window.events() >= LEAST_FAILURES && 2 * window.events() - tasks >= 2 * Math.sqrt((double) tasks);
    }

    static Finding died(RecentTrouble.Death death) {
        return new Finding(
                Kind.PERIODIC_TASK_DIED,
                "A periodic task has died, and will not run again.",
                death.task() + " threw " + death.failure(),
                "Fix the cause and schedule it again. To keep a series going, catch its exceptions or build the"
                        + " scheduler with continueAfterFailure().");
    }
}
