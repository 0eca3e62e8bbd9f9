package io.heddle.agent;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** The shutdown hook that writes the report. */
final class ExitReport extends Thread {
    private final Report report;
    private final @Nullable Path file;

    /** Without a file it writes to standard error, since standard output may be the program's data. */
    ExitReport(Report report, @Nullable Path file) {
        super("heddle-agent-report");
        this.report = report;
        this.file = file;
    }

    @Override
    public void run() {
        String text = report.text();
        if (file == null) {
            System.err.print(text);
            return;
        }
        try {
            Files.write(
                    file, text.getBytes(StandardCharsets.UTF_8), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException failure) {
            System.err.println("heddle-agent: could not write the report: " + failure);
            System.err.print(text);
        }
    }
}
