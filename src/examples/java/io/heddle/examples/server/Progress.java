package io.heddle.examples.server;

import java.io.PrintStream;
import java.util.Locale;
import java.util.function.Consumer;

/** Prints a line for each second of a run. */
final class Progress implements Consumer<Sample> {
    private final PrintStream out;
    private long printedSeconds;
    private Timings unprinted = Timings.NONE;

    Progress(PrintStream out) {
        this.out = out;
    }

    @Override
    public void accept(Sample sample) {
        unprinted = unprinted.plus(sample.timings());
        if (sample.end().toSeconds() > printedSeconds) {
            printedSeconds = sample.end().toSeconds();
            out.println(String.format(
                    Locale.ROOT,
                    "%4d s  %-18s %4d threads %,7.0f requests/s   p99 %,5.0f ms",
                    printedSeconds,
                    sample.phase().title(),
                    sample.size().threads(),
                    unprinted.requestsPerSecond(),
                    unprinted.latencyMillis(99)));
            unprinted = Timings.NONE;
        }
    }
}
