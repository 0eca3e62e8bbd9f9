package io.heddle.soak;

import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;

/** The failure listener of a pool whose tasks have deadlines. Nothing else hears that a task without a future has expired. */
record TimeoutListener(Faults faults) implements BiConsumer<Object, Throwable> {
    @Override
    public void accept(Object submitted, Throwable failure) {
        if (!(failure instanceof TimeoutException)) {
            faults.addUnlessInjected(failure);
            return;
        }
        Task task = submitted instanceof LaneWork work ? work.task() : (Task) submitted;
        if (!task.mayExpire()) {
            faults.add("Timed out early: " + task);
        } else if (failure.getMessage().contains("did not start a task")) {
            task.meet(Fate.EXPIRED);
        }
    }
}
