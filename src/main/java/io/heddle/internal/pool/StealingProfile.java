package io.heddle.internal.pool;

import io.heddle.Lane;
import io.heddle.internal.engine.Engine;
import io.heddle.internal.engine.PoolListeners;
import io.heddle.internal.future.FutureOwner;
import io.heddle.internal.stealing.GrowthByWorkers;
import io.heddle.internal.stealing.StealingQueue;
import io.heddle.internal.sync.Parker;
import io.heddle.internal.util.Text;

/** The parts of a builder's pool whose workers steal. */
public final class StealingProfile extends GrowFirstProfile {
    private final StealingQueue tasks;

    public StealingProfile(BuilderSettings settings, StealingQueue tasks, Options options) {
        super(settings, tasks, options);
        this.tasks = tasks;
    }

    @Override
    public void addListeners(PoolListeners listeners, EngineParts engine) {
        super.addListeners(listeners, engine);
        listeners.add(new GrowthByWorkers(tasks, engine.state(), engine.sizing(), engine.workers()));
        if (options.deadlineNanos() != Parker.FOREVER || options.maxQueueWaitNanos() != Parker.FOREVER) {
            tasks.keepRoughlyInOrder();
        }
    }

    @Override
    public Lane lane(Engine entrance, FutureOwner futures) {
        throw new UnsupportedOperationException(
                Text.title(name())
                        + " has workStealing, which cannot be combined with lane(): keys, tenants and priorities need one order for all tasks");
    }
}
