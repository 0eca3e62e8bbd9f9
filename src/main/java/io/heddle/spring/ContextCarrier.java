package io.heddle.spring;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import java.util.function.UnaryOperator;
import org.springframework.core.task.TaskDecorator;

/** Gives a task the observation that is current where it is submitted, and applies the application's decorators, the first outermost. */
record ContextCarrier(List<TaskDecorator> decorators) implements UnaryOperator<Runnable> {
    /** All registries share one record of each thread's current observation, so this one sees the application's. */
    private static final ObservationRegistry OBSERVATIONS = ObservationRegistry.create();

    @Override
    public Runnable apply(Runnable task) {
        Runnable decorated = task;
        for (int index = decorators.size() - 1; index >= 0; index--) {
            decorated = decorators.get(index).decorate(decorated);
        }
        Observation current = OBSERVATIONS.getCurrentObservation();
        return current == null ? decorated : within(current, decorated);
    }

    @SuppressWarnings("try") // The scope only has to be open.
    private static Runnable within(Observation observation, Runnable task) {
        return () -> {
            try (Observation.Scope scope = observation.openScope()) {
                task.run();
            }
        };
    }
}
