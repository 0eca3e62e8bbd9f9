package io.heddle.testing;

import static io.heddle.testing.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.concurrent.Future;

/** A call that is under way on a thread of its own. Get one from {@link Cleanup#inBackground}. */
public record Caller<T>(Thread thread, Future<T> outcome) {
    /** Waits for the call to return. */
    public T result() {
        return resultOf(outcome);
    }

    /** Waits for the call to end, and returns what it threw, or null if it returned. */
    public Throwable thrown() {
        Throwable thrown = catchThrowable(this::result);
        assertThat(outcome).as("the background call").isDone();
        return thrown == null ? null : thrown.getCause();
    }
}
