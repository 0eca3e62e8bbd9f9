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
        Set<Finding> shown = new HashSet<>();
        var sick = new StringBuilder();
        var others = new StringBuilder();
        for (int index = 0; index < stats.size(); index++) {
            List<Finding> own = findings.get(index);
            // Pools from one place share the finding that they are abandoned, which is given in full only once.
            boolean isRepeat =
                    own.size() == 1 && own.get(0).kind() == Finding.Kind.ABANDONED_POOLS && !shown.add(own.get(0));
            StringBuilder section = own.isEmpty() || isRepeat ? others : sick;
            section.append(System.lineSeparator()).append(stats.get(index)).append(System.lineSeparator());
            own.stream()
                    .flatMap(finding -> (finding.kind() + ": " + (isRepeat ? "See above." : finding)).lines())
                    .forEach(line -> section.append("  ").append(line).append(System.lineSeparator()));
        }
        long withFindings = findings.stream().filter(each -> !each.isEmpty()).count();
        return Text.count(stats.size(), "pool") + ", " + withFindings + " with findings" + System.lineSeparator() + sick
                + others;
    }
}
