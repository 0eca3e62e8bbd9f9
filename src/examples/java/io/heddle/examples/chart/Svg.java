package io.heddle.examples.chart;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Writes shapes and text as SVG. Each takes its look from classes of the style sheet. */
final class Svg {
    /** A position in pixels, from the top left. */
    record Position(double x, double y) {}

    /** The picture has its own background, so it stays readable on a page whose theme differs from the system's. */
    private static final String STYLE = """
            text { font: 13px Helvetica, Arial, sans-serif; fill: #1f2328 }
            polyline { fill: none; stroke-width: 2.5; stroke-linejoin: round }
            .title { font-size: 20px } .heading { font-size: 15px } .bold { font-weight: bold }
            .middle { text-anchor: middle } .end { text-anchor: end }
            .page { fill: #fff } .band { fill: #f3f5f7 } .faint { fill: #59636e }
            .grid { stroke: #d1d9e0; stroke-width: 1 }
            text.series0 { fill: #bc4c00 } polyline.series0 { stroke: #d9640d; stroke-dasharray: 7 4 }
            text.series1 { fill: #0969da } polyline.series1 { stroke: #0969da }
            @media (prefers-color-scheme: dark) {
              text { fill: #f0f6fc }
              .page { fill: #0d1117 } .band { fill: #181e26 } .faint { fill: #9198a1 } .grid { stroke: #3d444d }
              text.series0 { fill: #f0883e } polyline.series0 { stroke: #f0883e }
              text.series1 { fill: #58a6ff } polyline.series1 { stroke: #58a6ff }
            }
            """;

    private final StringBuilder elements = new StringBuilder();

    void rectangle(String classes, double x, double y, double width, double height) {
        elements.append(String.format(
                Locale.ROOT,
                "<rect class='%s' x='%.1f' y='%.1f' width='%.1f' height='%.1f' rx='4'/>",
                classes,
                x,
                y,
                width,
                height));
        elements.append('\n');
    }

    void horizontalLine(String classes, double left, double right, double y) {
        line(classes, List.of(new Position(left, y), new Position(right, y)));
    }

    void line(String classes, List<Position> positions) {
        String points = positions.stream()
                .map(position -> String.format(Locale.ROOT, "%.1f,%.1f", position.x(), position.y()))
                .collect(Collectors.joining(" "));
        elements.append("<polyline class='" + classes + "' points='" + points + "'/>\n");
    }

    void text(String classes, double x, double y, String text) {
        elements.append(String.format(
                Locale.ROOT, "<text class='%s' x='%.1f' y='%.1f'>%s</text>", classes, x, y, escape(text)));
        elements.append('\n');
    }

    String toDocument(String title, int width, int height) {
        return "<svg xmlns='http://www.w3.org/2000/svg' role='img' width='" + width + "' height='" + height
                + "' viewBox='0 0 " + width + " " + height + "'>\n"
                + "<title>" + escape(title) + "</title>\n"
                + "<style>\n" + STYLE + "</style>\n"
                + "<rect class='page' width='100%' height='100%' rx='8'/>\n"
                + elements
                + "</svg>\n";
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
