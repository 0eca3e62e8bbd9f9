package io.heddle.internal.pool;

import io.heddle.internal.engine.Backlog;
import io.heddle.internal.engine.Lifecycle;
import io.heddle.internal.engine.PoolState;
import io.heddle.internal.engine.WorkerList;
import io.heddle.internal.engine.WorkerSet;
import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.sizing.Sizing;

/** The parts that a profile may hand to those that it adds. */
public record EngineParts(
        PoolState state,
        WorkQueue queue,
        Sizing sizing,
        WorkerList workerList,
        WorkerSet workers,
        Lifecycle lifecycle,
        Backlog backlog) {}
