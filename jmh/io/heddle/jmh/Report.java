package io.heddle.jmh;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Prints the table and draws the chart for the JSON files that JMH wrote. A later file's runs replace an earlier one's. */
public final class Report {
    private Report() {}

    public static void main(String[] files) throws IOException, ReflectiveOperationException {
        if (files.length == 0) {
            throw new IllegalArgumentException("Name one or more of JMH's JSON result files");
        }
        List<Run> runs = new ArrayList<>();
        for (String file : files) {
            runs.addAll(Run.readAll(Path.of(file)));
        }
        List<Row> rows = Row.of(runs);
        Path chart = Files.writeString(Path.of("chart.svg"), Chart.toSvg(rows));
        System.out.println("\n" + ResultsTable.toMarkdown(rows) + "\nThe chart is in " + chart.toAbsolutePath());
    }
}
