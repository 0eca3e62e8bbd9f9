package io.heddle.internal.monitor;

import io.heddle.Finding;
import io.heddle.PoolStats;
import io.heddle.internal.util.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes the statistics and findings of many pools as text for people. */
public final class PoolReport {
    private PoolReport() {}

    /** The two lists are in the same order. Pools that have findings come first. */
    public static String of(List<PoolStats> stats, List<List<Finding>> findings) {
        // Pools from one place share the finding that they are abandoned, and it is shown once.
        Set<Finding> shown = new HashSet<>();
        var sick = new StringBuilder();
        var others = new StringBuilder();
        for (int index = 0; index < stats.size(); index++) {
            List<String> texts = findings.get(index).stream()
                    .filter(finding -> finding.kind() != Finding.Kind.ABANDONED_POOLS || shown.add(finding))
                    .map(finding -> finding.kind() + ": " + finding)
                    .toList();
            StringBuilder section = texts.isEmpty() ? others : sick;
            section.append(System.lineSeparator()).append(stats.get(index)).append(System.lineSeparator());
            texts.forEach(text -> text.lines()
                    .forEach(line -> section.append("  ").append(line).append(System.lineSeparator())));
        }
        long withFindings = findings.stream().filter(each -> !each.isEmpty()).count();
        return Text.count(stats.size(), "pool") + ", " + withFindings + " with findings" + System.lineSeparator() + sick
                + others;
    }
}
