package io.heddle.internal.pool;

import io.heddle.Lane;
import io.heddle.internal.deadline.DeadlinePatrol;
import io.heddle.internal.engine.Admission;
import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.Engine;
import io.heddle.internal.engine.PoolListeners;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.future.FutureOwner;
import io.heddle.internal.lane.LaneSettings;
import io.heddle.internal.lane.LaneSwitch;
import io.heddle.internal.lane.Lanes;
import io.heddle.internal.queue.SegmentQueue;
import io.heddle.internal.sizing.GrowFirstSizing;
import io.heddle.internal.sizing.Sizing;
import io.heddle.internal.task.TaskFactory;
import io.heddle.internal.util.StackRoom;
import io.heddle.internal.util.Text;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The parts of a builder's plain pool over one queue of its own, which has lanes once they are asked for. */
public final class LanesProfile extends GrowFirstProfile {
    private final SegmentQueue<Runnable> segments;
    private final LaneSwitch laneSwitch;
    private final LaneSettings laneSettings;

    // Set with the listeners, for the parts that are made after them.
    private @Nullable EngineParts engine;
    private @Nullable PoolListeners listeners;
    private volatile @Nullable Lane lane;

    public LanesProfile(
            BuilderSettings settings,
            SegmentQueue<Runnable> segments,
            Options options,
            LaneSwitch laneSwitch,
            LaneSettings laneSettings) {
        super(settings, segments, options);
        this.segments = segments;
        this.laneSwitch = laneSwitch;
        this.laneSettings = laneSettings;
    }

    @Override
    public void addListeners(PoolListeners listeners, EngineParts engine) {
        super.addListeners(listeners, engine);
        this.engine = engine;
        this.listeners = listeners;
    }

    @Override
    public Admission newAdmission(Sizing sizing, PoolState state, WorkerSet workers, Backlog backlog) {
        laneSwitch.startWith(super.newAdmission(sizing, state, workers, backlog));
        return laneSwitch;
    }

    @Override
    public Lane lane(Engine entrance, FutureOwner futures) {
        Lane known = lane;
        return known != null ? known : makeLanes(entrance, futures);
    }

    private synchronized Lane makeLanes(Engine entrance, FutureOwner futures) {
        Lanes lanes = laneSwitch.lanes();
        if (lanes == null) {
            StackRoom.requireDouble();
            EngineParts parts = Objects.requireNonNull(engine);
            DeadlinePatrol patrol = deadlinePatrol(parts, Objects.requireNonNull(listeners));
            TaskFactory tasks = newTaskFactoryWithoutDeadline(futures, parts.queue());
            lanes = new Lanes(
                    laneSettings,
                    new Lanes.Queueing(
                            segments,
                            parts.state(),
                            (GrowFirstSizing) parts.sizing(),
                            parts.workers(),
                            parts.lifecycle(),
                            parts.backlog()),
                    new Lanes.Submitting(
                            Text.title(name()), entrance, tasks, futures, patrol, options.deadlineNanos()));
            laneSwitch.switchTo(lanes, patrol);
        }
        lane = lanes.root;
        return lanes.root;
    }
}
