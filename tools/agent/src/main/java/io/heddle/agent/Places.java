package io.heddle.agent;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The places that were moved and left alone. It holds only text, and a bounded amount of it. Its monitor guards it. */
final class Places {
    static final int MOST_LISTED = 10_000;

    private final Lines moved = new Lines();
    private final Lines leftAlone = new Lines();

    private static final class Lines {
        final Set<String> listed = new TreeSet<>();
        long unlisted;
    }

    synchronized void add(String place, Outcome outcome) {
        Lines lines = outcome.isMoved() ? moved : leftAlone;
        var line = new StringBuilder(place).append(": ").append(outcome.text());
        for (int index = 0; index < line.length(); index++) {
            // A class's name may have any character, and must not pass for the end of a line.
            if (Character.isISOControl(line.charAt(index))) {
                line.setCharAt(index, '?');
            }
        }
        if (lines.listed.size() < MOST_LISTED) {
            lines.listed.add(line.toString());
        } else if (!lines.listed.contains(line.toString())) {
            lines.unlisted++;
        }
    }

    synchronized List<String> moved() {
        return copy(moved);
    }

    synchronized List<String> leftAlone() {
        return copy(leftAlone);
    }

    private static List<String> copy(Lines lines) {
        List<String> copy = new ArrayList<>(lines.listed);
        if (lines.unlisted > 0) {
            copy.add("and " + lines.unlisted + " more");
        }
        return copy;
    }
}
