package io.heddle.examples.chart;

import io.heddle.examples.chart.Panel.Point;
import io.heddle.examples.chart.Panel.Series;
import io.heddle.examples.chart.Svg.Position;
import java.util.List;
import java.util.Locale;

/** Lays out panels of two series, one above the other, on one axis of time that is divided into equal bands. */
public record Chart(String title, String footnote, List<String> legend, List<Band> bands, List<Panel> panels) {
    /** A named stretch of time. */
    public record Band(String title, String detail) {}

    private static final int WIDTH = 900;
    private static final int MARGIN = 20;
    private static final int PLOT_LEFT = 176;
    private static final int PLOT_RIGHT = WIDTH - MARGIN;
    private static final int HEADER_HEIGHT = 102;
    private static final int PANEL_HEIGHT = 140;
    private static final int CAPTION_HEIGHT = 30;
    private static final int FOOTER_HEIGHT = 68;
    private static final int LEGEND_ENTRY_WIDTH = 245;
    private static final int LINE_HEIGHT = 18;
    private static final int GAP = 6;

    public String toSvg() {
        double seconds = panels.stream()
                .flatMap(Panel::points)
                .mapToDouble(Point::seconds)
                .max()
                .orElseThrow();
        Axis time = new Axis(seconds, PLOT_LEFT, PLOT_RIGHT);
        Svg svg = new Svg();
        drawHeader(svg);
        int top = HEADER_HEIGHT;
        for (Panel panel : panels) {
            drawBands(svg, panel, top);
            drawPlot(svg, panel, time, top);
            top += PANEL_HEIGHT + 2 * GAP;
        }
        drawFooter(svg, time, top + GAP);
        return svg.toDocument(title, WIDTH, top + FOOTER_HEIGHT);
    }

    private void drawHeader(Svg svg) {
        int baseline = MARGIN + LINE_HEIGHT;
        svg.text("title bold", MARGIN, baseline, title);
        for (int i = 0; i < legend.size(); i++) {
            int left = WIDTH / 2 + 3 * GAP + i * LEGEND_ENTRY_WIDTH;
            svg.horizontalLine("series" + i, left - 5 * GAP, left - GAP, baseline - GAP);
            svg.text("bold series" + i, left, baseline - 1, legend.get(i));
        }
        for (int i = 0; i < bands.size(); i++) {
            double middle = bandPixel(i + 0.5);
            svg.text(
                    "heading bold middle",
                    middle,
                    HEADER_HEIGHT - GAP - LINE_HEIGHT,
                    bands.get(i).title());
            svg.text(
                    "faint middle",
                    middle,
                    HEADER_HEIGHT - GAP - 1,
                    bands.get(i).detail());
        }
    }

    private void drawBands(Svg svg, Panel panel, int top) {
        for (int band = 0; band < bands.size(); band++) {
            double left = bandPixel(band);
            svg.rectangle("band", left + GAP / 2.0, top, bandPixel(band + 1) - left - GAP, PANEL_HEIGHT);
            for (int i = 0; i < legend.size(); i++) {
                double middle = bandPixel(band + (i + 0.5) / legend.size());
                String caption = panel.series().get(i).captions().get(band);
                svg.text("bold middle series" + i, middle, top + LINE_HEIGHT, caption);
            }
        }
    }

    private static void drawPlot(Svg svg, Panel panel, Axis time, int top) {
        svg.text("heading bold", MARGIN, top + LINE_HEIGHT - GAP / 2.0, panel.title());
        svg.text("faint", MARGIN, top + 2 * LINE_HEIGHT - GAP / 2.0, panel.unit());

        double largest = panel.points().mapToDouble(Point::value).reduce(1, Math::max);
        Axis values = new Axis(largest, top + PANEL_HEIGHT - GAP, top + CAPTION_HEIGHT);
        for (long tick : values.ticks(4)) {
            double y = values.pixel((double) tick);
            svg.horizontalLine("grid", PLOT_LEFT, PLOT_RIGHT, y);
            svg.text("faint end", PLOT_LEFT - GAP, y + 4, String.format(Locale.ROOT, "%,d", tick));
        }
        for (int i = 0; i < panel.series().size(); i++) {
            svg.line("series" + i, positions(panel.series().get(i), time, values));
        }
    }

    private static List<Position> positions(Series series, Axis time, Axis values) {
        return series.points().stream()
                .map(point -> new Position(time.pixel(point.seconds()), values.pixel(point.value())))
                .toList();
    }

    private void drawFooter(Svg svg, Axis time, int baseline) {
        for (long tick : time.ticks(10)) {
            svg.text("faint middle", time.pixel((double) tick), baseline, Long.toString(tick));
        }
        svg.text("faint middle", time.pixel(time.max() / 2), baseline + LINE_HEIGHT, "Time, seconds");
        svg.text("faint", MARGIN, baseline + 2 * LINE_HEIGHT + GAP, footnote);
    }

    private double bandPixel(double band) {
        return new Axis(bands.size(), PLOT_LEFT, PLOT_RIGHT).pixel(band);
    }
}
