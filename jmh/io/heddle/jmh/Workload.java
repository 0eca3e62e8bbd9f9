package io.heddle.jmh;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes a benchmark method for the results table. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface Workload {
    String title();

    /** The size of the pool that the method is given, unless it makes its own. */
    int workers() default 0;

    /** How many timers a {@link TimerPopulation} keeps waiting, over all of the method's threads. */
    int pendingTimers() default 0;

    /** The label of the first metric in the chart, if it belongs there. */
    String headline() default "";

    /** Each gets a row of its own. */
    Metric[] metrics() default Metric.SCORE;
}
