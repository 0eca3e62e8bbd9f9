package io.heddle;

/** A latch that ignores interrupts. Lincheck sees a thread as blocked at a monitor, but as spinning in the JDK's latch. */
final class Signal {
    private boolean raised;

    synchronized void raise() {
        raised = true;
        notifyAll();
    }

    synchronized void await() {
        boolean interrupted = false;
        while (!raised) {
            try {
                wait();
            } catch (InterruptedException interrupt) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
