package io.heddle.internal.engine;

import java.util.concurrent.RejectedExecutionHandler;
import org.jspecify.annotations.Nullable;

/** An admission that has its own way to try a task, and leaves every other question to another. */
public abstract class ForwardingAdmission implements Admission {
    protected abstract Admission delegate();

    @Override
    public final void adjustTo(Limits before, Limits after) {
        delegate().adjustTo(before, after);
    }

    @Override
    public final String reasonFor(Runnable entry, Verdict refusal) {
        return delegate().reasonFor(entry, refusal);
    }

    @Override
    public final long patienceFor(Runnable entry) {
        return delegate().patienceFor(entry);
    }

    @Override
    public final @Nullable BlockedSubmitters sideLineFor(Runnable entry, Verdict refusal) {
        return delegate().sideLineFor(entry, refusal);
    }

    @Override
    public final RejectedExecutionHandler handlerFor(Runnable entry, RejectedExecutionHandler poolHandler) {
        return delegate().handlerFor(entry, poolHandler);
    }

    @Override
    public final void countRejection(Runnable entry) {
        delegate().countRejection(entry);
    }
}
