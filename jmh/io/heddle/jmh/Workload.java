package io.heddle.jmh;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes a benchmark method as a row of the results table. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface Workload {
    String title();

    /** The size of the pool that the method is given. */
    int workers();

    Metric metric() default Metric.SCORE;
}
