package io.heddle.internal.engine;

import java.util.concurrent.RejectedExecutionHandler;

/** A rejection handler that makes the submitter wait for room. The pool recognises it, and does the waiting itself. */
public interface BlockingHandler extends RejectedExecutionHandler {
    long longestWaitNanos();
}
