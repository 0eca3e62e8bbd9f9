package io.heddle.soak;

import io.heddle.soak.LanePlan.Option;
import io.heddle.soak.LaneRoute.Verb;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Chooses which of a lifetime's submissions go through lanes, and with which options. */
final class LaneTraffic {
    /** Near deadlines go up to 2 to this power in nanoseconds, so they pass before, during and after a run. */
    private static final int NEAR_DEADLINE_BITS = 21;

    private static final List<Tenant> TENANTS = List.of(Tenant.values());

    private final Plan plan;
    private final LanePlan lanes;
    private final Faults faults;
    private final LaneWatch watch;
    private final AtomicInteger submissions = new AtomicInteger();

    LaneTraffic(Plan plan, Faults faults) {
        this.plan = plan;
        this.faults = faults;
        lanes = plan.lanes();
        boolean handlerTakesTasks = plan.policy() == Policy.CALLER_RUNS || plan.policy() == Policy.REQUEUE;
        watch = new LaneWatch(faults, lanes.keys(), handlerTakesTasks);
    }

    /** Returns null for a plain submission. */
    LaneRoute nextRoute(SplittableRandom random) {
        if (!lanes.isUsed() || random.nextInt(4) == 0) {
            return null;
        }
        LaneRoute.Key key = picks(Option.KEYS, random) ? new LaneRoute.Key(random.nextInt(lanes.keys())) : null;
        Tenant tenant = picks(Option.TENANTS, random) ? TENANTS.get(random.nextInt(TENANTS.size())) : null;
        int priority = picks(Option.PRIORITIES, random) ? random.nextInt(-1, 3) : 0;
        Duration deadline = picks(Option.DEADLINES, random) ? deadline(random) : null;
        Verb verb = verb(random);
        int number = submissions.getAndIncrement();
        if (number < lanes.firstInLane()) {
            return null;
        }
        return number < lanes.firstSorted()
                ? new LaneRoute(number, key, null, 0, null, verb)
                : new LaneRoute(number, key, tenant, priority, deadline, verb);
    }

    /** Call this on the thread that will submit the task. */
    Task taskFor(LaneRoute route, Runnable body) {
        Task task = Task.immediate(faults, watch.around(route, body));
        task.setLane(route);
        return task;
    }

    private boolean picks(Option option, SplittableRandom random) {
        return lanes.has(option) && random.nextInt(3) != 0;
    }

    private static Duration deadline(SplittableRandom random) {
        return random.nextBoolean()
                ? LaneRoute.FAR_DEADLINE
                : Duration.ofNanos(1L << random.nextInt(10, NEAR_DEADLINE_BITS + 1));
    }

    /** Only a future shows that it was dropped. */
    private Verb verb(SplittableRandom random) {
        if (plan.form() != Plan.Form.SUBMIT && random.nextBoolean()) {
            return Verb.EXECUTE;
        }
        return random.nextBoolean() ? Verb.RUN : Verb.CALL;
    }
}
