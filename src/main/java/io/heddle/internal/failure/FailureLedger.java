package io.heddle.internal.failure;

import io.heddle.internal.util.FailureHandler;
import io.heddle.internal.util.GuardedBy;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Tracks one pool's failed futures until each is read or garbage collected. A future that is collected unread goes to
 * the {@link FailureReporter}. {@link FailureSweeper} triggers the search for those after each collection.
 *
 * <p>While the {@link FailureBudget} lasts, each failure is kept beside a weak reference to its future. Beyond that,
 * failures are only counted, in batches. The futures of a batch all refer to one token. Once the token has been
 * collected, so have they, and those still counted as unread can never be read.
 *
 * <p>This object's lock guards all state, and no user code runs under it. It is taken before the locks of the reporter,
 * the sweeper and the budget.
 */
public final class FailureLedger implements FailureSweeper.Sweepable {
    /** A failure's place in the ledger. Its future holds on to this until it is read. */
    public interface Entry {
        void remove();
    }

    private static final int MOST_BATCHES = 64;

    /**
     * How long a future is still tracked after the warning at termination has counted it. There must be a limit:
     * tracking keeps the listener and this library in memory, and if either refers to the future, none of them is ever
     * collected.
     */
    private static final long NANOS_AFTER_TERMINATION = 60_000_000_000L;

    private final FailureBudget budget = new FailureBudget();
    private final FailureReporter reporter;

    @GuardedBy("this")
    private final Set<Followed> followed = new LinkedHashSet<>();

    @GuardedBy("this")
    private final List<Batch> batches = new ArrayList<>();

    /**
     * The batch that new failures join. Each collection closes it, or a steady flood would keep its token alive for
     * ever.
     */
    @GuardedBy("this")
    private @Nullable Batch openBatch;

    @GuardedBy("this")
    private long terminationTime;

    FailureLedger(String title, FailureHandler handler, ThreadFactory threads) {
        reporter = new FailureReporter(title, handler, threads, budget);
    }

    /** Records a failure. If this throws, nothing has been recorded. */
    Entry add(Future<?> future, Throwable failure) {
        HeldFailure held = budget.hasRoomFor(HeldFailure.LEAST_BYTES) ? new HeldFailure(failure) : null;
        synchronized (this) {
            FailureSweeper.add(this);
            Entry entry = held == null ? null : tryFollow(future, held);
            return entry == null ? count() : entry;
        }
    }

    @GuardedBy("this")
    private @Nullable Entry tryFollow(Future<?> future, HeldFailure failure) {
        var entry = new Followed(future, failure);
        if (!budget.tryTake(failure.bytes())) {
            return null;
        }
        try {
            followed.add(entry);
            return entry;
        } catch (Throwable noRoom) {
            followed.remove(entry);
            budget.release(failure.bytes());
            throw noRoom;
        }
    }

    @GuardedBy("this")
    private Entry count() {
        Token token = openBatch == null ? null : openBatch.get();
        if (token == null) {
            token = new Token();
            batches.add(token.batch);
            openBatch = token.batch;
        }
        token.batch.unread++;
        return token;
    }

    /** Reports the failures whose futures have been collected. It runs no user code, and can be repeated if it throws. */
    @Override
    public void sweep(long now) {
        synchronized (this) {
            sweepFollowed(now);
            sweepBatches();
            leaveSweeperIfEmpty();
        }
        reporter.wake();
    }

    @GuardedBy("this")
    private void sweepFollowed(long now) {
        for (Iterator<Followed> entries = followed.iterator(); entries.hasNext(); ) {
            Followed entry = entries.next();
            if (entry.refersTo(null)) {
                reporter.add(entry.failure);
                entries.remove();
            } else if (entry.summedUp && now - terminationTime > NANOS_AFTER_TERMINATION) {
                budget.release(entry.failure.bytes());
                entries.remove();
            } else {
                entry.failure.futureIsStillAlive(now);
            }
        }
    }

    @GuardedBy("this")
    private void sweepBatches() {
        for (Iterator<Batch> each = batches.iterator(); each.hasNext(); ) {
            Batch batch = each.next();
            if (batch.unread == 0 || batch.refersTo(null)) {
                reporter.addOmitted(batch.unread);
                each.remove();
            }
        }
        // Futures that the program keeps could make the list grow without bound, so at the limit the open batch stays
        // open.
        if (batches.size() < MOST_BATCHES || !batches.contains(openBatch)) {
            openBatch = null;
        }
    }

    @GuardedBy("this")
    private void leaveSweeperIfEmpty() {
        if (followed.isEmpty() && batches.isEmpty() && reporter.isEmpty()) {
            FailureSweeper.remove(this);
        }
    }

    /**
     * Counts the failures that are neither read nor reported. Those in batches are then forgotten, and not reported
     * again.
     */
    synchronized FailureSummary sumUpAtTermination() {
        terminationTime = System.nanoTime();
        FailureSummary unreported = reporter.sumUp();
        long count = unreported.count() + followed.size();
        Throwable example = unreported.example();
        for (Followed entry : followed) {
            entry.summedUp = true;
            example = example == null ? entry.failure.get() : example;
        }
        for (Batch batch : batches) {
            count += batch.unread;
        }
        batches.clear();
        openBatch = null;
        leaveSweeperIfEmpty();
        return new FailureSummary(count, example);
    }

    private final class Followed extends WeakReference<Future<?>> implements Entry {
        final HeldFailure failure;

        /** Guarded by the ledger's lock. */
        boolean summedUp;

        Followed(Future<?> future, HeldFailure failure) {
            super(future);
            this.failure = failure;
        }

        @Override
        public void remove() {
            synchronized (FailureLedger.this) {
                if (followed.remove(this)) {
                    budget.release(failure.bytes());
                    leaveSweeperIfEmpty();
                }
            }
        }
    }

    private final class Token implements Entry {
        final Batch batch = new Batch(this);

        @Override
        public void remove() {
            synchronized (FailureLedger.this) {
                batch.unread--;
            }
        }
    }

    private static final class Batch extends WeakReference<Token> {
        /** Guarded by the ledger's lock. */
        long unread;

        Batch(Token token) {
            super(token);
        }
    }
}
