package io.heddle.internal.failure;

import io.heddle.internal.util.GuardedBy;
import java.util.LinkedList;
import java.util.Queue;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Starts the threads that report failures. A logger that blocks would tie up one thread for every pool that ever had a
 * failure, so their number is limited, and further reporters wait in line.
 *
 * <p>The class's lock guards the count and the line. A thread that ends passes its place to the next in line, and
 * lowers the count only if the line is empty, so no reporter waits while a place is free.
 */
final class ReportThreads implements Runnable {
    /** One pool's reporting, which can wait for its turn. */
    interface Reporter extends Runnable {
        ThreadFactory threads();

        /** Called in place of {@code run} if no thread could be started. */
        void hasNoThread();
    }

    private static final int MOST_THREADS = 256;
    private static final int CROWDED_LENGTH = 1_024;

    @GuardedBy("ReportThreads.class")
    private static int running;

    @GuardedBy("ReportThreads.class")
    private static @Nullable Queue<Reporter> waiting;

    private final Runnable job;

    private ReportThreads(Runnable job) {
        this.job = job;
    }

    /** Runs the job on a new thread, or returns false if it cannot have one now. */
    static boolean tryStart(Runnable job, ThreadFactory threads) {
        synchronized (ReportThreads.class) {
            if (running == MOST_THREADS) {
                return false;
            }
            running++;
        }
        if (startThread(job, threads)) {
            return true;
        }
        passOnPlace();
        return false;
    }

    /** Runs the reporter on a new thread, now or in its turn, or else tells it that the thread could not start. */
    @SuppressWarnings("JdkObsolete") // An ArrayDeque that fails to grow loses its elements.
    static void start(Reporter reporter) {
        synchronized (ReportThreads.class) {
            if (running == MOST_THREADS) {
                if (waiting == null) {
                    waiting = new LinkedList<>();
                }
                waiting.add(reporter);
                return;
            }
            running++;
        }
        if (!startThread(reporter, reporter.threads())) {
            reporter.hasNoThread();
            passOnPlace();
        }
    }

    /** Like {@link #start}, but drops the reporter if very many wait. For those whose memory no budget limits. */
    static void startUnlessCrowded(Reporter reporter) {
        synchronized (ReportThreads.class) {
            if (waiting != null && waiting.size() >= CROWDED_LENGTH) {
                return;
            }
        }
        start(reporter);
    }

    private static boolean startThread(Runnable job, ThreadFactory threads) {
        try {
            Thread thread = threads.newThread(new ReportThreads(job));
            thread.setName("failures-of-" + thread.getName());
            thread.start();
            return true;
        } catch (Throwable noThread) {
            return false;
        }
    }

    private static void passOnPlace() {
        Reporter next = nextInLine();
        while (next != null && !startThread(next, next.threads())) {
            next.hasNoThread();
            next = nextInLine();
        }
    }

    /** Gives up the caller's place if nobody is waiting for it. */
    private static synchronized @Nullable Reporter nextInLine() {
        Reporter next = waiting == null ? null : waiting.poll();
        if (next == null) {
            running--;
        }
        return next;
    }

    @Override
    public void run() {
        try {
            job.run();
        } finally {
            passOnPlace();
        }
    }
}
