package io.heddle.differential;

import java.util.concurrent.RejectedExecutionHandler;

/** The points at which a pool can be made to act otherwise. Heddle's is taken as it is; see {@link MendedJdk}. */
interface Amendments {
    Amendments NONE = new Amendments() {};

    default RejectedExecutionHandler handler(RejectedExecutionHandler policy) {
        return policy;
    }

    default void beforeExecuteThrows(Runnable element) {}

    default void jobThrows(Job job, Throwable failure) {}

    default void cancelled(Job job) {}
}
