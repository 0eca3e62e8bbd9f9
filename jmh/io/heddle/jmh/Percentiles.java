package io.heddle.jmh;

import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** An iteration's totals of the median and the 99th percentile, over its rounds. */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
public class Percentiles {
    public long rounds;
    public long medianNanos;
    public long tailNanos;

    void addRound(long[] sortedNanos) {
        addRound(sortedNanos[sortedNanos.length / 2 - 1], sortedNanos[sortedNanos.length * 99 / 100 - 1]);
    }

    void addRound(long median, long tail) {
        rounds++;
        medianNanos += median;
        tailNanos += tail;
    }
}
