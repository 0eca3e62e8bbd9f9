package io.heddle.examples.server;

import java.util.Comparator;
import java.util.List;

/** What was measured on one pool, in order of time. */
record Run(Contender contender, List<Sample> samples) {
    /** Joins the second half of a phase, when the change of load is over, into one sample with the median size. */
    Sample settled(Phase phase) {
        List<Sample> all =
                samples.stream().filter(sample -> sample.phase() == phase).toList();
        List<Sample> half = all.subList(all.size() / 2, all.size());
        List<PoolSize> sizes = half.stream()
                .map(Sample::size)
                .sorted(Comparator.comparingInt(PoolSize::threads))
                .toList();
        Timings timings = half.stream().map(Sample::timings).reduce(Timings.NONE, Timings::plus);
        return new Sample(phase, half.get(half.size() - 1).end(), sizes.get(sizes.size() / 2), timings);
    }
}
