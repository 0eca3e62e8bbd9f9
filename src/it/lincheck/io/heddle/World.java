package io.heddle;

import java.util.concurrent.ThreadFactory;

/** The threads and the clock of one run of a scenario. */
final class World implements ThreadFactory {
    /** What one thread does in a race. */
    interface Party {
        void act() throws Exception;
    }

    /** A party that begins once another thread is parked. */
    interface Follower {
        void follow(Thread parked) throws Exception;
    }

    static final int MOST_THREADS = 8;

    private final ModelParker parker = new ModelParker();
    private final int leader;

    /** By number. Number 0 is the thread that plays the scenario. */
    private final Thread[] threads = new Thread[MOST_THREADS];

    private int threadCount = 1;
    private boolean holdsBack;
    private Runnable heldBack;
    private Throwable uncaught;

    World(int leader) {
        this.leader = leader;
    }

    String play(ModelChecker.Scenario scenario) throws Exception {
        SystemParker.forwardTo(parker);
        String outcome = scenario.play(this);
        return uncaught == null ? outcome : "uncaught " + uncaught;
    }

    ModelParker clock() {
        return parker;
    }

    static int numberOf(Thread thread) {
        return thread instanceof Member member ? member.number : 0;
    }

    /** Runs the parties at once, the leader on this thread, and waits for every thread to end, a pool's included. */
    void race(Party... parties) throws Exception {
        for (int follower = 1; follower < parties.length; follower++) {
            start(parties[(leader + follower) % parties.length]);
        }
        parties[leader % parties.length].act();
        // A thread comes after the one that makes and starts it, so none is missed or joined too early.
        for (int number = 1; number < threadCount; number++) {
            if (threads[number].getState() != Thread.State.NEW) {
                threads[number].join();
            }
        }
    }

    void start(Party party) {
        Thread thread = new Member(() -> {
            try {
                party.act();
            } catch (Exception failure) {
                uncaught = failure;
            }
        });
        thread.start();
    }

    /** Starts a race from inside a task or a handler. The caller is the first party, and the rival is the second. */
    void raceFromHere(Party rival) {
        if (leader == 0) {
            start(rival);
            return;
        }
        Signal begun = new Signal();
        start(() -> {
            begun.raise();
            rival.act();
        });
        begun.await();
    }

    /** Starts the follower when a thread next parks, so that the search is spent on what happens from there. */
    void afterNextPark(Follower follower) {
        parker.atNextPark(() -> {
            Thread parking = Thread.currentThread();
            start(() -> {
                parker.awaitPark(parking);
                follower.follow(parking);
            });
        });
    }

    /** Starts the waiter once another thread is asleep, and the provider once the waiter is asleep too. */
    void behindASleeper(Party waiter, Follower provider) {
        afterNextPark(sleeper -> {
            afterNextPark(provider);
            waiter.act();
        });
    }

    /** Returns the worker that the action starts, as a party that has yet to run. So a worker can lead a race. */
    Party workerStartedBy(Party action) throws Exception {
        holdsBack = true;
        action.act();
        holdsBack = false;
        return heldBack::run;
    }

    @Override
    public Thread newThread(Runnable worker) {
        if (!holdsBack) {
            return new Member(worker);
        }
        heldBack = worker;
        return new Unstartable();
    }

    private synchronized int enrol(Thread thread) {
        threads[threadCount] = thread;
        return threadCount++;
    }

    private final class Member extends Thread {
        private final int number;

        Member(Runnable body) {
            super(body, "member");
            number = enrol(this);
            setUncaughtExceptionHandler((thread, failure) -> uncaught = failure);
        }

        /** It chooses a stripe of timers, which has to be the same in every run. */
        @Override
        public long getId() {
            return number;
        }
    }

    /** Lincheck must be told to ignore this class, or it waits for the thread to run. */
    static final class Unstartable extends Thread {
        Unstartable() {
            super("held back");
        }

        @Override
        public synchronized void start() {}
    }
}
