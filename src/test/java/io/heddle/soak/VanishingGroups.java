package io.heddle.soak;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Thread groups that are destroyed while a pool still needs them. From Java 19 on, destroying one does nothing. */
@SuppressWarnings("removal")
final class VanishingGroups {
    private VanishingGroups() {}

    /** Makes something on the only thread of a group, and then destroys the group. Its parent reports to the faults. */
    static <T> T makeInOne(Supplier<T> maker, Faults faults) {
        var parent = new ThreadGroup("soak-parent") {
            @Override
            public void uncaughtException(Thread thread, Throwable failure) {
                faults.addUnlessInjected(failure);
            }
        };
        var group = new ThreadGroup(parent, "soak-vanishing");
        var made = new FutureTask<>(maker::get);
        var thread = new Thread(group, made, "soak-maker");
        thread.start();
        try {
            thread.join();
            group.destroy();
            return made.get();
        } catch (InterruptedException | ExecutionException failure) {
            throw new AssertionError("The pool could not be made", failure);
        }
    }

    /** Returns a thread whose group has gone by the time that it is started. Later releases only pretend so. */
    static Thread unstartableThread(Runnable worker) {
        var group = new ThreadGroup("soak-vanishing");
        var thread = new Thread(group, worker, "soak-worker") {
            @Override
            public synchronized void start() {
                try {
                    if (!group.isDestroyed()) {
                        throw new IllegalThreadStateException();
                    }
                    super.start();
                } catch (IllegalThreadStateException vanished) {
                    throw InjectedFailure.markAsFactorys(vanished);
                }
            }
        };
        group.destroy();
        return thread;
    }
}
