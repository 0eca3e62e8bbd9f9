package io.heddle.internal.timer;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.heddle.HeddleScheduledExecutor;
import io.heddle.testing.Decorator;
import java.util.AbstractCollection;
import java.util.Collections;
import java.util.Iterator;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/**
 * Uses a scheduler while the heap is full, and exits with 0 if nothing went amiss. Each case has a JVM to itself, so that
 * whatever the scheduler does for the first time, it does without memory. The pool's one worker is kept busy, and the
 * main thread takes and runs the timers as a worker would.
 */
final class FullHeapProgram {
    enum Case {
        NEAR_TIMERS_FIRE,
        FAR_TIMERS_FIRE,
        SERIES_GO_ON,
        CANCEL,
        SCHEDULE,
        SHUTDOWN,
        SHUTDOWN_NOW,
        DRAIN
    }

    private static final int TIMERS = 2_000;
    private static final int SERIES = 200;
    private static final int REPEATS = 5;

    private final ScheduledFuture<?>[] futures = new ScheduledFuture<?>[TIMERS];
    private final Task[] tasks = new Task[TIMERS];
    private final Random random = new Random(1);
    private final ScheduledThreadPoolExecutor scheduler;
    private final BlockingQueue<Runnable> queue;
    private Object[] ballast;

    private static final class Task implements Runnable {
        private int runs;

        @Override
        public void run() {
            runs++;
        }
    }

    private FullHeapProgram(boolean decorated) throws InterruptedException {
        scheduler = !decorated
                ? new HeddleScheduledExecutor(1)
                : new HeddleScheduledExecutor(1) {
                    @Override
                    protected <V> RunnableScheduledFuture<V> decorateTask(
                            Runnable task, RunnableScheduledFuture<V> future) {
                        return task instanceof Task ? new Decorator<>(future) : future;
                    }
                };
        scheduler.setRemoveOnCancelPolicy(true);
        queue = scheduler.getQueue();
        CountDownLatch busy = new CountDownLatch(1);
        scheduler.submit(() -> {
            busy.countDown();
            while (true) {
                try {
                    Thread.sleep(Long.MAX_VALUE);
                } catch (InterruptedException | OutOfMemoryError stopped) {
                    // It stays until the JVM halts.
                }
            }
        });
        busy.await();
        for (int i = 0; i < TIMERS; i++) {
            tasks[i] = new Task();
        }
    }

    public static void main(String[] arguments) throws InterruptedException {
        var program = new FullHeapProgram(Boolean.parseBoolean(arguments[1]));
        int status = 1;
        try {
            switch (Case.valueOf(arguments[0])) {
                case NEAR_TIMERS_FIRE -> program.fire(0);
                case FAR_TIMERS_FIRE -> program.fire(20);
                case SERIES_GO_ON -> program.repeat();
                case CANCEL -> program.cancel();
                case SCHEDULE -> program.schedule();
                case SHUTDOWN -> program.shutDown();
                case SHUTDOWN_NOW -> program.shutDownNow();
                case DRAIN -> program.drain();
            }
            status = 0;
        } catch (Throwable failure) {
            program.ballast = null;
            failure.printStackTrace();
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }

    private void fire(int leastMillis) {
        for (int i = 0; i < TIMERS; i++) {
            futures[i] = scheduler.schedule(tasks[i], leastMillis + random.nextInt(16), MILLISECONDS);
        }
        fillHeap();
        int misordered = runInOrder(TIMERS);
        ballast = null;
        expect(0, misordered, "timers out of order");
        for (Task task : tasks) {
            expect(1, task.runs, "runs of a timer");
        }
        expect(0, queue.size(), "timers left");
    }

    /** Returns how many timers came before one that was due earlier. */
    private int runInOrder(int count) {
        int misordered = 0;
        ScheduledFuture<?> previous = null;
        for (int taken = 0; taken < count; taken++) {
            Runnable entry = next();
            var timer = (RunnableScheduledFuture<?>) entry;
            misordered += previous != null && previous.compareTo(timer) >= 0 ? 1 : 0;
            previous = timer;
            entry.run();
        }
        return misordered;
    }

    private Runnable next() {
        Runnable entry = null;
        while (entry == null) {
            entry = queue.poll();
        }
        return entry;
    }

    private void repeat() {
        for (int i = 0; i < SERIES; i++) {
            futures[i] = i % 2 == 0
                    ? scheduler.scheduleAtFixedRate(tasks[i], 20, 1 + random.nextInt(60), MILLISECONDS)
                    : scheduler.scheduleWithFixedDelay(tasks[i], 20, 1 + random.nextInt(60), MILLISECONDS);
        }
        fillHeap();
        for (int i = 0; i < SERIES; i++) {
            while (tasks[i].runs < REPEATS) {
                next().run();
            }
        }
        for (int i = 0; i < SERIES; i += 2) {
            futures[i].cancel(false);
        }
        int left = queue.size();
        ballast = null;
        expect(SERIES / 2, left, "series left");
        while (tasks[1].runs < 3 * REPEATS) {
            next().run();
        }
        expect(SERIES / 2, queue.toArray().length, "series left once there is memory");
    }

    private void cancel() {
        for (int i = 0; i < TIMERS; i++) {
            futures[i] = scheduler.schedule(tasks[i], i % 3 == 0 ? 0 : 20, MILLISECONDS);
        }
        fillHeap();
        for (int i = 0; i < TIMERS; i++) {
            if (i % 10 != 0) {
                futures[i].cancel(false);
            }
        }
        int left = queue.size();
        int misordered = runInOrder(TIMERS / 10);
        ballast = null;
        expect(TIMERS / 10, left, "timers left");
        expect(0, misordered, "timers out of order");
        for (int i = 0; i < TIMERS; i++) {
            expect(i % 10 == 0 ? 1 : 0, tasks[i].runs, "runs of a timer");
        }
    }

    /** Frees a little memory after each failure, so that one allocation after another is the one to fail. */
    private void schedule() {
        Object[] crumbs = new Object[TIMERS];
        for (int i = 0; i < TIMERS; i++) {
            crumbs[i] = new byte[400];
        }
        long delay = MILLISECONDS.toNanos(20);
        fillHeap();
        int accepted = 0;
        int refused = 0;
        for (int i = 0; refused < 100; i++) {
            try {
                futures[i] = scheduler.schedule(tasks[i], i % 2 * delay, NANOSECONDS);
                accepted++;
            } catch (OutOfMemoryError whole) {
                for (int crumb = 0; crumb <= refused / 20; crumb++) {
                    crumbs[refused * 5 + crumb] = null;
                }
                refused++;
            }
        }
        ballast = null;
        expect(1, Math.min(accepted, 1), "any timer accepted");
        expect(accepted, queue.size(), "timers queued");
        expect(0, runInOrder(accepted), "timers out of order");
        for (int i = 0; i < TIMERS; i++) {
            expect(futures[i] == null ? 0 : 1, tasks[i].runs, "runs of a timer");
        }
    }

    private void shutDown() {
        for (int i = 0; i < SERIES; i++) {
            futures[i] = scheduler.scheduleAtFixedRate(tasks[i], 1, 1, HOURS);
        }
        fillHeap();
        try {
            scheduler.shutdown();
        } catch (OutOfMemoryError whole) {
            // The checks below tell whether it was.
        }
        ballast = null;
        boolean isShutDown = scheduler.isShutdown();
        expect(isShutDown ? 0 : SERIES, queue.size(), "series left");
        for (int i = 0; i < SERIES; i++) {
            expect(isShutDown ? 1 : 0, futures[i].isCancelled() ? 1 : 0, "cancellations of a series");
        }
    }

    private void shutDownNow() {
        for (int i = 0; i < TIMERS; i++) {
            futures[i] = scheduler.schedule(tasks[i], i % 2, HOURS);
        }
        Object[] crumbs = new Object[TIMERS];
        for (int i = 0; i < TIMERS; i++) {
            crumbs[i] = new byte[1_000];
        }
        fillHeap();
        int returned = -1;
        for (int attempt = 0; returned < 0; attempt++) {
            try {
                returned = scheduler.shutdownNow().size();
            } catch (OutOfMemoryError nothingRemoved) {
                crumbs[attempt] = null;
            }
        }
        ballast = null;
        expect(TIMERS, returned, "timers returned");
    }

    /** The target uses up the memory and then refuses the timer, which has to go back. */
    private void drain() {
        for (int i = 0; i < TIMERS; i++) {
            futures[i] = scheduler.schedule(tasks[i], 20, MILLISECONDS);
        }
        var refusal = new IllegalStateException("planted: the target is full");
        var target = new AbstractCollection<Runnable>() {
            @Override
            public boolean add(Runnable entry) {
                fillHeap();
                throw refusal;
            }

            @Override
            public Iterator<Runnable> iterator() {
                return Collections.emptyIterator();
            }

            @Override
            public int size() {
                return 0;
            }
        };
        try {
            while (true) {
                queue.drainTo(target);
            }
        } catch (IllegalStateException refused) {
            ballast = null;
        }
        expect(TIMERS, queue.size(), "timers left");
        expect(0, runInOrder(TIMERS), "timers out of order");
    }

    private void fillHeap() {
        for (int length = 1 << 16; length > 0; length /= 2) {
            try {
                while (true) {
                    Object[] link = new Object[length];
                    link[0] = ballast;
                    ballast = link;
                }
            } catch (OutOfMemoryError full) {
                // Smaller pieces may still fit.
            }
        }
    }

    private static void expect(long expected, long actual, String what) {
        if (actual != expected) {
            throw new AssertionError(what + ": expected " + expected + ", but there were " + actual);
        }
    }
}
