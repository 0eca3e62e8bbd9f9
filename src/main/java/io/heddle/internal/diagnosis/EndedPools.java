package io.heddle.internal.diagnosis;

import io.heddle.PoolStats;
import io.heddle.internal.util.Text;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The totals of pools that are gone, by name, for the report that Heddle's agent prints at exit. It holds only text and numbers, for a
 * bounded number of names. Its monitor guards it.
 */
public final class EndedPools {
    static final int MOST_NAMES = 1_000;
    private static final String OTHERS = "(others)";

    private final Map<String, Totals> byName = new LinkedHashMap<>();

    private static final class Totals {
        long terminated;
        long collected;
        long completed;
        long failed;
        long rejected;
        int largestThreads;

        @Override
        public String toString() {
            String collectedText = Text.count(collected, "pool") + " collected without a shutdown";
            String terminatedText = Text.count(terminated, "pool") + " terminated, with at most "
                    + Text.count(largestThreads, "thread") + "; " + completed + " completed, " + failed + " failed, "
                    + rejected + " rejected";
            return terminated == 0 ? collectedText : terminatedText + (collected == 0 ? "" : "; " + collectedText);
        }
    }

    synchronized void terminated(PoolStats last) {
        Totals totals = totalsOf(last.name().orElse(OTHERS));
        totals.terminated++;
        totals.completed += last.completed();
        totals.failed += last.failed();
        totals.rejected += last.rejected();
        totals.largestThreads = Math.max(totals.largestThreads, last.largestThreads());
    }

    /** Such a pool's counts have gone with it. */
    synchronized void collected(String place) {
        totalsOf(place).collected++;
    }

    private Totals totalsOf(String name) {
        String key = byName.size() < MOST_NAMES || byName.containsKey(name) ? name : OTHERS;
        Totals totals = byName.get(key);
        if (totals == null) {
            totals = new Totals();
            byName.put(key, totals);
        }
        return totals;
    }

    /** Returns a paragraph with a line for each name, or nothing if no pool has ended. */
    public synchronized String report() {
        if (byName.isEmpty()) {
            return "";
        }
        var text = new StringBuilder()
                .append(System.lineSeparator())
                .append("Pools that have ended")
                .append(System.lineSeparator());
        byName.forEach((name, totals) -> text.append("  " + Text.quote(name) + ": " + totals + System.lineSeparator()));
        return text.toString();
    }
}
