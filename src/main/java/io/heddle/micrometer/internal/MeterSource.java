package io.heddle.micrometer.internal;

import io.heddle.HeddlePool;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;

/** The pools that a group of meters reads. The functions that it returns keep it alive, and no pool. */
interface MeterSource {
    /** Returns the function of a gauge, which is NaN if there is no pool. {@code combine} makes one figure of two pools'. */
    ToDoubleFunction<MeterSource> level(ToDoubleBiFunction<BoundPool, HeddlePool> figure, DoubleBinaryOperator combine);

    /** Returns the function of a counter, which does not fall when a pool goes. */
    ToDoubleFunction<MeterSource> total(ToDoubleBiFunction<BoundPool, HeddlePool> figure);
}
