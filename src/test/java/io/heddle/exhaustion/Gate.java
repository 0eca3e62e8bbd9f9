package io.heddle.exhaustion;

/** Keeps workers inside their tasks. Unlike a latch, it needs no memory to wait or to open. */
final class Gate {
    /** While this is set, a gate that watches it opens once this thread sleeps, as it does to wait for room. */
    volatile Thread submitter;

    private boolean open;
    private boolean watchesSubmitter;

    synchronized void pass() {
        while (!open && !submitterSleeps()) {
            try {
                wait(watchesSubmitter ? 1 : 0);
            } catch (InterruptedException | OutOfMemoryError interrupted) {
                // In a full heap, an interrupt shows as the failure to make its exception.
            }
        }
    }

    private boolean submitterSleeps() {
        Thread thread = submitter;
        return thread != null && thread.getState() == Thread.State.TIMED_WAITING;
    }

    synchronized void watchSubmitter() {
        watchesSubmitter = true;
    }

    synchronized void open() {
        open = true;
        notifyAll();
    }
}
