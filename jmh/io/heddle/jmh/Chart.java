package io.heddle.jmh;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;

/** An SVG of the headline rows: Heddle's ratio to the JDK as a bar with its error, and the best other peer's as a dot. */
final class Chart {
    private static final String SUBJECT = "HEDDLE";
    private static final int WIDTH = 900;
    private static final int LABEL_WIDTH = 310;
    private static final int AXIS_WIDTH = 400;
    private static final int TOP = 64;
    private static final int ROW_HEIGHT = 26;
    private static final double LEAST = 0.5;
    private static final double MOST = 32;

    private final Svg svg;

    private Chart(int rows) {
        svg = new Svg(
                WIDTH,
                TOP + rows * ROW_HEIGHT + 32,
                "Times better than the JDK's pool",
                "Bars: Heddle, with 99.9% confidence intervals. Dots: the best other pool. Logarithmic axis.");
    }

    static String toSvg(List<Row> allRows) {
        List<Row> rows = allRows.stream()
                .filter(row -> !row.headline().isEmpty() && row.has(SUBJECT) && row.has(Peer.BASELINE))
                .sorted(Comparator.comparingDouble(row -> -row.ratio(SUBJECT).mean()))
                .toList();
        return new Chart(rows.size()).draw(rows);
    }

    private String draw(List<Row> rows) {
        int bottom = TOP + rows.size() * ROW_HEIGHT;
        for (double tick = LEAST; tick <= MOST; tick *= 2) {
            svg.add("<path d='M%.1f %dV%d' stroke='%s'/>", position(tick), TOP, bottom, tick == 1 ? "#333" : "#ddd");
            svg.add(
                    "<text x='%.1f' y='%d' text-anchor='middle' fill='#555'>%sx</text>",
                    position(tick),
                    bottom + 18,
                    BigDecimal.valueOf(tick).stripTrailingZeros().toPlainString());
        }
        for (int index = 0; index < rows.size(); index++) {
            drawRow(rows.get(index), TOP + index * ROW_HEIGHT + ROW_HEIGHT / 2);
        }
        return svg.toDocument();
    }

    private void drawRow(Row row, int middle) {
        Estimate ratio = row.ratio(SUBJECT);
        double error = Double.isFinite(ratio.error()) ? ratio.error() : 0;
        String label = Svg.escape(row.headline());
        svg.add("<text x='%d' y='%d' text-anchor='end'>%s</text>", LABEL_WIDTH - 8, middle + 4, label);
        svg.add(
                "<path d='M%.1f %dH%.1f' stroke='#5b9bd5' stroke-width='16'/>",
                position(1), middle, position(ratio.mean()));
        svg.add(
                "<path d='M%.1f %dv8m0 -4H%.1fm0 -4v8' stroke='#123' fill='none'/>",
                position(ratio.mean() - error), middle - 4, position(ratio.mean() + error));
        svg.add(
                "<text x='%d' y='%d' text-anchor='end' font-weight='bold'>%.1fx</text>",
                LABEL_WIDTH + AXIS_WIDTH + 46, middle + 4, ratio.mean());
        row.runsByPeer().keySet().stream()
                .filter(peer -> !peer.startsWith(SUBJECT) && !peer.equals(Peer.BASELINE))
                .max(Comparator.comparingDouble(peer -> row.ratio(peer).mean()))
                .ifPresent(peer -> drawPeer(peer, row.ratio(peer).mean(), middle));
    }

    private void drawPeer(String peer, double ratio, int middle) {
        svg.add("<circle cx='%.1f' cy='%d' r='4.5' fill='#c55a11' stroke='white'/>", position(ratio), middle);
        svg.add(
                "<text x='%d' y='%d' fill='#a5480a'>%.1fx %s</text>",
                LABEL_WIDTH + AXIS_WIDTH + 60, middle + 4, ratio, peer);
    }

    private static double position(double ratio) {
        return LABEL_WIDTH
                + AXIS_WIDTH * Math.log(Math.max(LEAST, Math.min(ratio, MOST)) / LEAST) / Math.log(MOST / LEAST);
    }
}
