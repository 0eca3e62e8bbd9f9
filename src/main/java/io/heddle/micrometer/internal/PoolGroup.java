package io.heddle.micrometer.internal;

import io.heddle.HeddlePool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;

/** Pools that share one group of meters, which add their figures up. Its monitor guards it. */
final class PoolGroup implements MeterSource {
    private final Set<BoundPool> pools = new HashSet<>();
    private final List<Total> totals = new ArrayList<>();

    synchronized void add(BoundPool pool) {
        pools.add(pool);
    }

    /** Tells whether that was the last. */
    synchronized boolean remove(BoundPool pool) {
        pools.remove(pool);
        totals.forEach(total -> total.carry(pool));
        return pools.isEmpty();
    }

    private synchronized List<BoundPool> members() {
        return List.copyOf(pools);
    }

    @Override
    public ToDoubleFunction<MeterSource> level(
            ToDoubleBiFunction<BoundPool, HeddlePool> figure, DoubleBinaryOperator combine) {
        return unused -> members().stream()
                .mapToDouble(bound -> bound.read(figure))
                .filter(value -> !Double.isNaN(value))
                .reduce(combine)
                .orElse(Double.NaN);
    }

    @Override
    public synchronized ToDoubleFunction<MeterSource> total(ToDoubleBiFunction<BoundPool, HeddlePool> figure) {
        var total = new Total(figure);
        totals.add(total);
        return total;
    }

    private final class Total implements ToDoubleFunction<MeterSource> {
        private final ToDoubleBiFunction<BoundPool, HeddlePool> figure;
        private final Map<BoundPool, Double> latest = new HashMap<>();
        private double carried;

        Total(ToDoubleBiFunction<BoundPool, HeddlePool> figure) {
            this.figure = figure;
        }

        @Override
        public double applyAsDouble(MeterSource unused) {
            synchronized (PoolGroup.this) {
                return carried + pools.stream().mapToDouble(this::read).sum();
            }
        }

        void carry(BoundPool leaving) {
            carried += read(leaving);
            latest.remove(leaving);
        }

        /** A pool that has been collected keeps its last count. */
        private double read(BoundPool bound) {
            double value = bound.read(figure);
            if (!Double.isNaN(value)) {
                latest.put(bound, value);
            }
            return latest.getOrDefault(bound, 0.0);
        }
    }
}
