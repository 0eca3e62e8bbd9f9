package io.heddle.micrometer.internal;

import io.heddle.HeddlePool;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;

/**
 * Decides which pool a group of meters reads. A replacement is often bound before the old pool is shut down, and a
 * registry has room for one of them only. So pools wait their turn, and the meters read the first that is not shut
 * down, or else the last.
 *
 * <p>The line of pools is guarded by this object's monitor, and is never empty.
 */
final class Succession implements MeterSource {
    private final Deque<BoundPool> pools = new ArrayDeque<>();
    private int sizeAfterSweep = 1;

    /** Held only so that the weak record of this source in {@link PoolMeters} lasts as long as the source. */
    @SuppressWarnings("UnusedVariable")
    private final Object key;

    Succession(BoundPool first, Object key) {
        this.key = key;
        pools.add(first);
    }

    synchronized BoundPool current() {
        while (pools.size() > 1 && !pools.getFirst().isLive()) {
            pools.removeFirst();
        }
        return pools.getFirst();
    }

    synchronized void addSuccessor(BoundPool successor) {
        // Short-lived pools would pile up behind a lasting one. Sweeping when the line has doubled takes linear time.
        if (pools.size() >= 2 * sizeAfterSweep) {
            pools.removeIf(waiting -> !waiting.isLive());
            sizeAfterSweep = pools.size() + 1;
        }
        pools.add(successor);
    }

    @Override
    public ToDoubleFunction<MeterSource> level(
            ToDoubleBiFunction<BoundPool, HeddlePool> figure, DoubleBinaryOperator combine) {
        // A meter holds its function strongly and its object weakly, so the function must keep this object alive.
        return unused -> current().read(figure);
    }

    @Override
    public ToDoubleFunction<MeterSource> total(ToDoubleBiFunction<BoundPool, HeddlePool> figure) {
        return new Total(figure);
    }

    /** Some registries publish a counter's fall as a negative rate, so a successor's count is added to the last one. */
    private final class Total implements ToDoubleFunction<MeterSource> {
        private final ToDoubleBiFunction<BoundPool, HeddlePool> figure;
        private BoundPool counted = current();
        private double carried;
        private double latest;

        Total(ToDoubleBiFunction<BoundPool, HeddlePool> figure) {
            this.figure = figure;
        }

        @Override
        public synchronized double applyAsDouble(MeterSource unused) {
            BoundPool bound = current();
            if (counted != bound) {
                refresh(counted);
                carried += Double.isNaN(latest) ? 0 : latest;
                latest = 0;
                counted = bound;
            }
            refresh(bound);
            return carried + latest;
        }

        private void refresh(BoundPool bound) {
            HeddlePool pool = bound.pool();
            if (pool != null) {
                latest = figure.applyAsDouble(bound, pool);
            }
        }
    }
}
