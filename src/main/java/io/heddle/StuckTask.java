package io.heddle;

import io.heddle.internal.util.Text;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A task that has been running for too long.
 *
 * @param thread the worker that is running it
 * @param runningFor how long it has been running, at the least
 * @param stack where it was, innermost call first
 */
public record StuckTask(Thread thread, Duration runningFor, List<StackTraceElement> stack) {
    /**
     * Creates a report, with its own copy of the stack.
     *
     * @param thread the worker
     * @param runningFor how long the task has been running
     * @param stack where it was
     */
    public StuckTask {
        stack = List.copyOf(stack);
    }

    /** {@return the thread's name, the time and the stack, over several lines} */
    @Override
    public String toString() {
        return "Thread " + Text.quote(thread.getName()) + " has been running one task for " + Text.duration(runningFor)
                + stack.stream()
                        .map(frame -> System.lineSeparator() + "    at " + frame)
                        .collect(Collectors.joining());
    }
}
