package io.heddle.soak;

import io.heddle.HeddleExecutor;
import io.heddle.Lane;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * The way of one task through a lane. The key, the tenant and the deadline may each be null.
 *
 * @param number the submission's place among all of its lifetime's
 */
record LaneRoute(int number, Key key, Tenant tenant, int priority, Duration deadline, Verb verb)
        implements Subject.Route {
    /** No lifetime lasts this long. */
    static final Duration FAR_DEADLINE = Duration.ofHours(1);

    enum Verb {
        EXECUTE,
        RUN,
        CALL
    }

    /** Each submission has a key object of its own, and different keys share hash codes. */
    record Key(int index) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Key key && key.index == index;
        }

        @Override
        public int hashCode() {
            return index / 2;
        }
    }

    boolean mayExpire() {
        return deadline != null && !deadline.equals(FAR_DEADLINE);
    }

    @Override
    public Future<?> send(ThreadPoolExecutor pool, Task task) {
        Lane lane = laneOf((HeddleExecutor) pool);
        return switch (verb) {
            case EXECUTE -> {
                lane.execute(task);
                yield null;
            }
            case RUN -> lane.run(new LaneWork(task));
            case CALL -> lane.call(new LaneWork(task));
        };
    }

    private Lane laneOf(HeddleExecutor pool) {
        Lane lane = pool.lane();
        lane = key == null ? lane : lane.inOrder(key);
        lane = tenant == null ? lane : lane.tenant(tenant.name());
        lane = priority == 0 ? lane : lane.priority(priority);
        return deadline == null ? lane : lane.deadline(deadline);
    }
}
