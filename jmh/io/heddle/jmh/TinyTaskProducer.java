package io.heddle.jmh;

import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Gives each benchmark thread its own batch of tasks that do nothing but count themselves. */
@State(Scope.Thread)
public class TinyTaskProducer {
    static final int TASKS = 10_000;

    final Batch batch = Batch.ofTinyTasks(TASKS);
}
