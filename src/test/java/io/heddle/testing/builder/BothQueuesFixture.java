package io.heddle.testing.builder;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.heddle.HeddleExecutorBuilder;
import io.heddle.PoolBuilder;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** A base for tests that run twice: on the builder's ordinary pool, and on one with {@code workStealing}. */
@ParameterizedClass(name = "work stealing: {0}")
@ValueSource(booleans = {false, true})
public abstract class BothQueuesFixture extends BuilderFixture {
    @Parameter
    private boolean steals;

    @Override
    protected final void finish(PoolBuilder<?> builder) {
        if (steals && builder instanceof HeddleExecutorBuilder plain) {
            plain.workStealing();
        }
    }

    /** Skips the test on a work-stealing pool, which has neither lanes nor a queue of the user's. */
    protected final void needsOneQueue() {
        assumeFalse(steals);
    }
}
