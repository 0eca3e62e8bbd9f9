package io.heddle.soak;

import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadFactory;

/** A thread factory that can be made to fail now and then, and that knows the threads it has made. */
final class Threads implements ThreadFactory {
    private final Queue<Thread> made = new ConcurrentLinkedQueue<>();
    private final Ledger ledger;
    private final Random random;
    private volatile boolean failing;

    Threads(Ledger ledger, long seed) {
        this.ledger = ledger;
        random = new Random(seed);
    }

    void setFailing(boolean failing) {
        this.failing = failing;
    }

    @Override
    public Thread newThread(Runnable worker) {
        int choice = failing ? random.nextInt(6) : -1;
        if (choice == 0) {
            return null;
        }
        if (choice == 1) {
            throw new Planted(Planted.Source.FACTORY);
        }
        Thread thread = choice == 2 ? new Unstartable() : new Thread(worker);
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler(ledger);
        made.removeIf(earlier -> earlier.getState() == Thread.State.TERMINATED || earlier instanceof Unstartable);
        made.add(thread);
        return thread;
    }

    List<Thread> alive() {
        return made.stream().filter(Thread::isAlive).toList();
    }

    private static final class Unstartable extends Thread {
        @Override
        public synchronized void start() {
            throw new Planted(Planted.Source.FACTORY);
        }
    }
}
