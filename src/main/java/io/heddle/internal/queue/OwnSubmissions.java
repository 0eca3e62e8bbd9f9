package io.heddle.internal.queue;

import java.util.List;

/**
 * What one worker's current task has submitted, in a queue that keeps that apart. The pool then need not note each such task.
 * Any thread may ask. The answer may include tasks that others have submitted.
 */
public interface OwnSubmissions {

    /** Adds those that are still queued to the list. It takes 0, or what the last call returned, and leaves out what that has listed. */
    long listSince(long position, List<Runnable> entries);
}
