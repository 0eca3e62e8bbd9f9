package io.heddle.internal.engine;

/** How many tasks some workers are running, and how many they have completed. */
public record TaskCounts(int active, long completed) {
    TaskCounts plus(TaskCounts other) {
        return new TaskCounts(active + other.active, completed + other.completed);
    }
}
