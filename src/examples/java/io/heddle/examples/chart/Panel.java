package io.heddle.examples.chart;

import java.util.List;
import java.util.stream.Stream;

/** One quantity over time, with a series for each entry in the chart's legend. */
public record Panel(String title, String unit, List<Series> series) {
    /** A value at a time. It is left out if it is not a number. */
    public record Point(double seconds, double value) {}

    /** A line, and a caption for each of the chart's bands. */
    public record Series(List<Point> points, List<String> captions) {
        public Series {
            points = points.stream()
                    .filter(point -> Double.isFinite(point.value()))
                    .toList();
        }
    }

    Stream<Point> points() {
        return series.stream().flatMap(line -> line.points().stream());
    }
}
