package io.heddle.jmh;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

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

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static String toSvg(List<Row> allRows) {
        List<Row> rows = allRows.stream()
                .filter(row -> !row.headline().isEmpty() && row.has(SUBJECT) && row.has(Peer.BASELINE))
                .sorted(Comparator.comparingDouble(row -> -row.ratio(SUBJECT).mean()))
                .toList();
        return new Chart().draw(rows);
    }

    private String draw(List<Row> rows) {
        int bottom = TOP + rows.size() * ROW_HEIGHT;
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='13'>",
                WIDTH, bottom + 32);
        add("<rect width='100%%' height='100%%' fill='white'/>");
        add("<text x='16' y='26' font-size='16' font-weight='bold'>Times better than the JDK's pool</text>");
        add(
                "<text x='16' y='46' fill='#555'>Bars: Heddle, with 99.9%% confidence intervals. Dots: the best other pool. Logarithmic axis.</text>");
        for (double tick = LEAST; tick <= MOST; tick *= 2) {
            add("<path d='M%.1f %dV%d' stroke='%s'/>", position(tick), TOP, bottom, tick == 1 ? "#333" : "#ddd");
            add(
                    "<text x='%.1f' y='%d' text-anchor='middle' fill='#555'>%sx</text>",
                    position(tick),
                    bottom + 18,
                    BigDecimal.valueOf(tick).stripTrailingZeros().toPlainString());
        }
        for (int index = 0; index < rows.size(); index++) {
            drawRow(rows.get(index), TOP + index * ROW_HEIGHT + ROW_HEIGHT / 2);
        }
        add("</svg>");
        return svg.toString();
    }

    private void drawRow(Row row, int middle) {
        Estimate ratio = row.ratio(SUBJECT);
        double error = Double.isFinite(ratio.error()) ? ratio.error() : 0;
        String label = row.headline().replace("&", "&amp;").replace("<", "&lt;");
        add("<text x='%d' y='%d' text-anchor='end'>%s</text>", LABEL_WIDTH - 8, middle + 4, label);
        add(
                "<path d='M%.1f %dH%.1f' stroke='#5b9bd5' stroke-width='16'/>",
                position(1), middle, position(ratio.mean()));
        add(
                "<path d='M%.1f %dv8m0 -4H%.1fm0 -4v8' stroke='#123' fill='none'/>",
                position(ratio.mean() - error), middle - 4, position(ratio.mean() + error));
        add(
                "<text x='%d' y='%d' text-anchor='end' font-weight='bold'>%.1fx</text>",
                LABEL_WIDTH + AXIS_WIDTH + 46, middle + 4, ratio.mean());
        row.runsByPeer().keySet().stream()
                .filter(peer -> !peer.equals(SUBJECT) && !peer.equals(Peer.BASELINE))
                .max(Comparator.comparingDouble(peer -> row.ratio(peer).mean()))
                .ifPresent(peer -> drawPeer(peer, row.ratio(peer).mean(), middle));
    }

    private void drawPeer(String peer, double ratio, int middle) {
        add("<circle cx='%.1f' cy='%d' r='4.5' fill='#c55a11' stroke='white'/>", position(ratio), middle);
        add(
                "<text x='%d' y='%d' fill='#a5480a'>%.1fx %s</text>",
                LABEL_WIDTH + AXIS_WIDTH + 60, middle + 4, ratio, peer);
    }

    private static double position(double ratio) {
        return LABEL_WIDTH
                + AXIS_WIDTH * Math.log(Math.max(LEAST, Math.min(ratio, MOST)) / LEAST) / Math.log(MOST / LEAST);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    private void add(String format, Object... arguments) {
        svg.append(String.format(Locale.ROOT, format, arguments)).append('\n');
    }
}
