package io.heddle.examples.chart;

import java.util.List;
import java.util.stream.LongStream;

/** Maps the values from zero to {@code max} onto the pixels from {@code start} to {@code end}. */
record Axis(double max, double start, double end) {
    double pixel(double value) {
        return start + (end - start) * value / max;
    }

    /** Returns zero and at most {@code most} more round numbers, evenly spaced. */
    List<Long> ticks(int most) {
        long step = LongStream.iterate(1, power -> power * 10)
                .flatMap(power -> LongStream.of(power, 2 * power, 5 * power))
                .filter(candidate -> candidate * (most + 1) > max)
                .findFirst()
                .orElseThrow();
        return LongStream.iterate(0, tick -> tick <= max, tick -> tick + step)
                .boxed()
                .toList();
    }
}
