package io.heddle.testing;

import static io.heddle.testing.Tasks.NOTHING;
import static io.heddle.testing.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Remembers its threads and what they leave uncaught, and can be made to pause or fail. Get one from {@link Cleanup},
 * which fails the test over any uncaught exception that the test did not take.
 */
public final class RecordingThreadFactory implements ThreadFactory {
    /** One call of an uncaught-exception handler, with the thread's interrupt flag at that moment. */
    public record Uncaught(Thread thread, Throwable thrown, boolean interrupted) {}

    private final List<Thread> made = new CopyOnWriteArrayList<>();
    private final BlockingQueue<Uncaught> uncaught = new LinkedBlockingQueue<>();
    private final AtomicReference<Runnable> beforeNextCall = new AtomicReference<>(NOTHING);
    private volatile FactoryFault fault;

    RecordingThreadFactory() {}

    @Override
    public Thread newThread(Runnable worker) {
        FactoryFault faultOnEntry = fault;
        beforeNextCall.getAndSet(NOTHING).run();
        if (faultOnEntry != null) {
            return faultOnEntry.newThread();
        }
        Thread thread = new Thread(worker, "recorded-" + made.size());
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler(
                (failed, thrown) -> uncaught.add(new Uncaught(failed, thrown, failed.isInterrupted())));
        made.add(thread);
        return thread;
    }

    /** Fails every call that begins between now and {@link #recover}. */
    public void failWith(FactoryFault newFault) {
        fault = newFault;
    }

    public void recover() {
        fault = null;
    }

    /** Runs the action, usually a {@link Gate}, inside the next call only. */
    public void duringNextCall(Runnable action) {
        beforeNextCall.set(action);
    }

    /** The sound threads made so far, oldest first. */
    public List<Thread> made() {
        return List.copyOf(made);
    }

    public List<Thread> alive() {
        return made.stream().filter(Thread::isAlive).toList();
    }

    /** Waits until every live thread is parked. */
    public void awaitAllParked() {
        eventually(() -> assertThat(alive())
                .extracting(Thread::getState)
                .isSubsetOf(Thread.State.WAITING, Thread.State.TIMED_WAITING));
    }

    /** Waits for the next uncaught exception, and takes it off the record. */
    public Uncaught takeUncaught() {
        eventually("an uncaught-exception handler is called", () -> !uncaught.isEmpty());
        return uncaught.remove();
    }

    /** The uncaught exceptions not yet taken. */
    public List<Throwable> uncaught() {
        return uncaught.stream().map(Uncaught::thrown).toList();
    }
}
