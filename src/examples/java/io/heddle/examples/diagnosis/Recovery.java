package io.heddle.examples.diagnosis;

import io.heddle.Finding;
import io.heddle.PoolStats;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** How the {@link MisconfiguredPool} did before it was resized, and after. */
record Recovery(Checkup before, Checkup after) {
    /** What a pool did in an interval, and what was wrong with it at the end. */
    record Checkup(PoolStats interval, List<Finding> findings) {
        double tasksPerSecond() {
            return interval.completed() * 1e9 / interval.elapsed().toNanos();
        }

        /** Returns NaN if no task started. */
        double waitMillis(double percentile) {
            return interval.queueWait()
                    .map(waits -> waits.percentile(percentile).toNanos() / 1e6)
                    .orElse(Double.NaN);
        }
    }

    /** Throws unless the mistake was found and the change cured it. The margins are wide, for a busy machine. */
    void check() {
        require(
                before.findings().stream().anyMatch(finding -> finding.kind() == Finding.Kind.MAXIMUM_NOT_REACHED),
                "The diagnosis missed the mistake");
        require(after.findings().isEmpty(), "The pool still has findings");
        require(
                after.tasksPerSecond() > 2 * before.tasksPerSecond()
                        && after.waitMillis(50) < before.waitMillis(50) / 2,
                "The pool did not recover");
    }

    private void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalStateException(otherwise + ":" + System.lineSeparator() + toTable());
        }
    }

    String toTable() {
        return String.format("%-20s%10s%10s%n", "", "Before", "After")
                + row("Threads", "%10.0f", checkup -> checkup.interval().threads())
                + row("Tasks per second", "%,10.0f", Checkup::tasksPerSecond)
                + row("Queue wait p50, ms", "%10.2f", checkup -> checkup.waitMillis(50))
                + row("Queue wait p99, ms", "%10.2f", checkup -> checkup.waitMillis(99))
                + row("Findings", "%10.0f", checkup -> checkup.findings().size());
    }

    private String row(String label, String format, ToDoubleFunction<Checkup> figure) {
        return String.format(
                Locale.ROOT,
                "%-20s" + format + format + "%n",
                label,
                figure.applyAsDouble(before),
                figure.applyAsDouble(after));
    }
}
