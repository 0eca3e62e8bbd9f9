package io.heddle.jmh;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Markdown table with a column for each peer. */
final class ResultsTable {
    private static final MathContext THREE_DIGITS = new MathContext(3);
    private static final MathContext TWO_DIGITS = new MathContext(2);
    private static final double TOLERANCE = 1.1;
    private static final String MARK = "**worse**";

    private ResultsTable() {}

    static String toMarkdown(List<Row> rows) {
        List<String> peers = Stream.concat(
                        Stream.of(Peer.BASELINE), rows.stream().flatMap(row -> row.runsByPeer().keySet().stream()))
                .distinct()
                .toList();
        StringBuilder table = new StringBuilder();
        table.append(line("Workload", peers.stream()));
        table.append(line("---", peers.stream().map(peer -> "---:")));
        rows.forEach(row -> table.append(line(row.title(), peers.stream().map(peer -> cell(row, peer)))));
        return table
                + "\nRatios are to the JDK in this run, and higher is better. Errors are 99.9% confidence intervals.\n"
                + MARK + " marks where Heddle, or the JDK against itself, is behind by more than both " + TOLERANCE
                + "x and the error.";
    }

    private static String line(String first, Stream<String> rest) {
        return rest.collect(Collectors.joining(" | ", "| " + first + " | ", " |\n"));
    }

    private static String cell(Row row, String peer) {
        if (!row.has(peer)) {
            return "";
        }
        boolean asFigure = row.metric().isAbsolute() || !row.has(Peer.BASELINE) || peer.equals(Peer.BASELINE);
        String figure = format(row.figure(peer), "") + " " + row.unit(peer);
        if (asFigure) {
            return figure;
        }
        Estimate ratio = row.ratio(peer);
        String comparison = format(ratio, "x") + (isJudged(peer) && isBehind(ratio) ? " " + MARK : "");
        return row.metric().isShownBesideRatio() ? figure + " (" + comparison + ")" : comparison;
    }

    private static boolean isJudged(String peer) {
        return peer.startsWith("HEDDLE") || peer.startsWith(Peer.BASELINE);
    }

    private static boolean isBehind(Estimate ratio) {
        return ratio.mean() * TOLERANCE < 1 && ratio.mean() + ratio.error() < 1;
    }

    private static String format(Estimate estimate, String suffix) {
        return round(estimate.mean(), THREE_DIGITS) + suffix + " +/- " + round(estimate.error(), TWO_DIGITS);
    }

    private static String round(double value, MathContext digits) {
        return Double.isFinite(value) ? new BigDecimal(value, digits).toPlainString() : "?";
    }
}
