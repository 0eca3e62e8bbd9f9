package io.heddle.soak;

import io.heddle.HeddlePool;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** A busy pool of one is resized to two while another thread gives it a second task and then shuts it down. */
final class Enlargement {
    private final Subject subject;
    private final CountDownLatch firstStarted = new CountDownLatch(1);
    private final CountDownLatch secondStarted = new CountDownLatch(1);
    private final CountDownLatch released = new CountDownLatch(1);

    Enlargement(Subject subject) {
        this.subject = subject;
    }

    /** Unless the submitter waits for its task to start, the shutdown races the resize as well. */
    void race(Crew crew, boolean awaitsSecondTask) {
        submitBlocker(firstStarted);
        subject.patience.await(firstStarted, "Stranded in a new pool");
        crew.race(List.of(() -> submitAndShutDown(awaitsSecondTask), this::enlarge));
    }

    private void submitAndShutDown(boolean awaitsSecondTask) {
        submitBlocker(secondStarted);
        if (awaitsSecondTask) {
            subject.patience.await(secondStarted, "Stranded though the pool was enlarged");
        }
        released.countDown();
        subject.shutdown();
    }

    private void enlarge() {
        ((HeddlePool) subject.pool).resize(subject.plan.kind().growsFirst() ? 1 : 2, 2);
    }

    private void submitBlocker(CountDownLatch started) {
        subject.submit(() -> {
            started.countDown();
            subject.patience.await(released, "Stranded beside a blocked task, though the pool was enlarged");
        });
    }
}
