package io.heddle.jmh;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** An SVG with a panel for each workload of the {@link ScalingSweep}: the throughput of each pool against its size. */
final class ScalingChart {
    private static final List<String> COLOURS = List.of("#777", "#5b9bd5", "#17375e", "#c55a11");
    private static final int PANEL_WIDTH = 300;
    private static final int PLOT_WIDTH = 230;
    private static final int LEFT = 50;
    private static final int TOP = 110;
    private static final int BOTTOM = 330;
    private static final int LEGEND_ENTRY_WIDTH = 170;
    private static final int GRID_LINES = 4;

    private final Svg svg;
    private final List<String> peers;
    private final List<Integer> sizes;

    private ScalingChart(Svg svg, List<Run> runs) {
        this.svg = svg;
        peers = runs.stream().map(Run::peer).distinct().toList();
        sizes = runs.stream().map(ScalingChart::sizeOf).distinct().sorted().toList();
    }

    static String toSvg(List<Run> runs, String machine) throws ReflectiveOperationException {
        List<String> methods = runs.stream().map(Run::benchmark).distinct().toList();
        var svg = new Svg(
                methods.size() * PANEL_WIDTH, BOTTOM + 36, "Tasks per microsecond, by the number of workers", machine);
        var chart = new ScalingChart(svg, runs);
        chart.drawLegend();
        for (String method : methods) {
            chart.drawPanel(
                    LEFT + methods.indexOf(method) * PANEL_WIDTH,
                    BenchmarkMethod.named(method).workload().title(),
                    runs.stream().filter(run -> run.benchmark().equals(method)).toList());
        }
        return svg.toDocument();
    }

    private void drawLegend() {
        for (int index = 0; index < peers.size(); index++) {
            svg.add(
                    "<text x='%d' y='70' font-weight='bold' fill='%s'>%s</text>",
                    16 + index * LEGEND_ENTRY_WIDTH, COLOURS.get(index), peers.get(index));
        }
    }

    private void drawPanel(int left, String title, List<Run> runs) {
        double most = runs.stream().mapToDouble(ScalingChart::scoreOf).max().orElseThrow();
        svg.add("<text x='%d' y='%d'>%s</text>", left, TOP - 12, Svg.escape(title));
        for (int line = 0; line <= GRID_LINES; line++) {
            double y = height((double) line / GRID_LINES);
            svg.add("<path d='M%d %.1fh%d' stroke='#ddd'/>", left, y, PLOT_WIDTH);
            svg.add(
                    "<text x='%d' y='%.1f' text-anchor='end' fill='#555'>%.1f</text>",
                    left - 6, y + 4, most * line / GRID_LINES);
        }
        for (int size : sizes) {
            svg.add(
                    "<text x='%.1f' y='%d' text-anchor='middle' fill='#555'>%d</text>",
                    left + offset(size), BOTTOM + 18, size);
        }
        for (String peer : peers) {
            String points = runs.stream()
                    .filter(run -> run.peer().equals(peer))
                    .map(run -> String.format(
                            Locale.ROOT, "%.1f,%.1f", left + offset(sizeOf(run)), height(scoreOf(run) / most)))
                    .collect(Collectors.joining(" "));
            svg.add(
                    "<polyline points='%s' fill='none' stroke='%s' stroke-width='2.5'/>",
                    points, COLOURS.get(peers.indexOf(peer)));
        }
    }

    private double offset(int size) {
        return (double) PLOT_WIDTH * sizes.indexOf(size) / Math.max(sizes.size() - 1, 1);
    }

    private static double height(double share) {
        return BOTTOM - share * (BOTTOM - TOP);
    }

    private static int sizeOf(Run run) {
        return Integer.parseInt(run.params().get("size"));
    }

    private static double scoreOf(Run run) {
        return Metric.SCORE.estimate(run).mean();
    }
}
