package io.heddle;

import io.heddle.internal.sync.Parker;
import io.heddle.internal.sync.ShortPark;
import java.time.Duration;

/**
 * Parks that never return for no reason, so that a lost wake-up is a hang, and a clock that only they move.
 *
 * <p>Time may pass up to a <em>horizon</em>, which starts at zero. A timed park that ends by then returns at once, and
 * sets the clock to its end. Any other waits for an unpark, an interrupt or a later horizon. The shortest park always
 * returns, since nobody wakes a thread from it.
 */
class ModelParker extends Parker {
    private final Seat[] seats = new Seat[World.MOST_THREADS];
    private long now;
    private long horizon;
    private Runnable atNextPark;

    /** A monitor for each thread, which Lincheck understands as blocking, so that an unpark disturbs no other. */
    private static final class Seat {
        private boolean permit;
    }

    ModelParker() {
        for (int number = 0; number < seats.length; number++) {
            seats[number] = new Seat();
        }
    }

    /** Runs the action on the next thread to park. */
    final void atNextPark(Runnable action) {
        atNextPark = action;
    }

    final void letTimePassUntil(Duration time) {
        horizon = time.toNanos();
        for (Seat seat : seats) {
            synchronized (seat) {
                seat.notifyAll();
            }
        }
    }

    @Override
    public long nanoTime() {
        return now;
    }

    final void tick(long nanos) {
        advanceTo(now + nanos);
    }

    private synchronized void advanceTo(long time) {
        now = Math.max(now, time);
    }

    @Override
    public boolean maySpin() {
        return false;
    }

    @Override
    public void park(Object blocker, long nanos) {
        if (nanos <= ShortPark.REQUESTED_NANOS) {
            runAction();
            tick(nanos);
            return;
        }
        long end = nanos >= FOREVER - now ? FOREVER : now + nanos;
        Seat seat = seats[World.numberOf(Thread.currentThread())];
        synchronized (seat) {
            runAction();
            try {
                while (!seat.permit) {
                    if (end != FOREVER && end <= horizon) {
                        advanceTo(end);
                        return;
                    }
                    seat.wait();
                }
                seat.permit = false;
            } catch (InterruptedException interrupt) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void runAction() {
        Runnable action = atNextPark;
        if (action != null) {
            atNextPark = null;
            action.run();
        }
    }

    /** For a thread that such an action has started: waits until the one that ran the action is really parked. */
    final void awaitPark(Thread parking) {
        synchronized (seats[World.numberOf(parking)]) {
            // Having had the monitor is all that is needed.
        }
    }

    @Override
    public final void unpark(Thread thread) {
        Seat seat = seats[World.numberOf(thread)];
        synchronized (seat) {
            seat.permit = true;
            seat.notifyAll();
        }
    }
}
