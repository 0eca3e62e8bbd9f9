package io.heddle.jmh;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/** A benchmark that keeps every processor busy. The compiler then gets little time, so the warm-up is long. */
@Warmup(iterations = 5, time = 1, timeUnit = TimeUnit.SECONDS)
public abstract class FloodBenchmark extends PoolBenchmark {}
