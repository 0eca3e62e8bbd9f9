package io.heddle.internal.pool;

import io.heddle.Lane;
import io.heddle.internal.agent.Agents;
import io.heddle.internal.engine.TaskRunner;
import io.heddle.internal.engine.Verdict;
import io.heddle.internal.future.CompletionCounter;
import io.heddle.internal.future.TaskFuture;
import io.heddle.internal.measure.Histogram;
import io.heddle.internal.monitor.Jfr;
import io.heddle.internal.monitor.LostEvents;
import io.heddle.internal.sync.PaddedLong;
import io.heddle.internal.task.ForeignTasks;
import io.heddle.internal.task.HandedBack;
import io.heddle.internal.task.LinkedTask;
import io.heddle.internal.task.PoolTask;
import io.heddle.internal.task.WrappedTask;
import io.heddle.internal.util.Failures;
import io.heddle.internal.util.MemoryShortage;
import io.heddle.internal.util.StackRoom;
import java.lang.invoke.MethodHandles;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/**
 * Loads, when a pool is made, the classes that it may first need when the heap or the stack has run out. Loading a class
 * needs both, and a class whose initializer has failed stays unusable for the life of the JVM.
 */
final class Preloading {
    private static volatile boolean done;
    private static volatile boolean doneForBuilder;

    private Preloading() {}

    /** Loads the classes that only a builder's pool needs, to count and time tasks, cancel futures and make lanes. */
    static void ensureDoneForBuilder() {
        if (!doneForBuilder) {
            CompletionCounter.NONE.taskFinished();
            initialize(Histogram.class);
            initialize(Lane.class);
            initialize(LinkedTask.class);
            PoolTask.abandon(new FutureTask<>(Thread.currentThread(), null));
            doneForBuilder = true;
        }
    }

    static void ensureDone() {
        if (done) {
            return;
        }
        Class<?>[] needed = {
            Verdict.class,
            WrappedTask.class,
            ExceptionInInitializerError.class,
            Failures.class,
            Jfr.class,
            LostEvents.class,
            MemoryShortage.class,
            PaddedLong.class,
            StackRoom.class,
            System.Logger.Level.class,
            TaskFuture.class,
            TaskRunner.class,
            ForeignTasks.class,
            HandedBack.class,
            PoolTask.class,
            Thread.State.class,
            ThreadLocalRandom.class,
            VirtualMachineError.class
        };
        for (Class<?> type : needed) {
            initialize(type);
        }
        // The first conversion initializes a class of the JDK's, and a scheduler's worker would be the one to make it.
        long unused = TimeUnit.NANOSECONDS.convert(1, TimeUnit.SECONDS);
        if (Agents.IS_PRESENT) {
            initialize(AgentSubmitter.class);
        }
        done = true;
    }

    private static void initialize(Class<?> type) {
        try {
            MethodHandles.lookup().ensureInitialized(type);
        } catch (IllegalAccessException impossible) {
            throw new LinkageError("A class that this one names is not accessible to it", impossible);
        }
    }
}
