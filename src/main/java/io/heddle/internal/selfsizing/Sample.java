package io.heddle.internal.selfsizing;

/**
 * What a pool did since the previous look at it.
 *
 * @param nanos the time since that look
 * @param finished how many tasks workers have finished with in that time
 * @param wasted how many of those missed their deadline, and so were of no use
 * @param tooSlow how many of those missed it although they hardly queued
 * @param runTimes how long the finished tasks ran, or some of them
 * @param busy how many workers have a task now
 * @param tasks how many tasks are queued or running now
 * @param waiting whether tasks are held up by the pool's size: some are queued, or have just been refused
 * @param computing whether the workers are using a processor, and are not blocked; known only if none has finished
 * @param allBlocked whether each worker that was looked at is blocked; known only if the controller has asked
 */
record Sample(
        long nanos,
        long finished,
        long wasted,
        long tooSlow,
        RunTimes runTimes,
        int busy,
        long tasks,
        boolean waiting,
        boolean computing,
        boolean allBlocked) {
    /** How often a pool is looked at. */
    static final long INTERVAL_NANOS = 10_000_000;
}
