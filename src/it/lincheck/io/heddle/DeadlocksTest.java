package io.heddle;

import static io.heddle.ModelChecker.tries;
import static io.heddle.WorkersTest.timingOut;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

/** A pool from a builder fails one task if it is in a deadlock, and none if it is not. */
@Model
class DeadlocksTest {
    @Test
    void twoWorkersThatBothWaitLoseOneSubtask() {
        tries(200)
                .expect(
                        world -> {
                            HeddleExecutor pool = timingOut(world, Kind.GROW_FIRST.pool(2, 2, world));
                            Parent first = new Parent(pool);
                            Parent second = new Parent(pool);
                            world.race(
                                    world.workerStartedBy(() -> pool.execute(first)),
                                    world.workerStartedBy(() -> pool.execute(second)));
                            return first.outcome + ", " + second.outcome;
                        },
                        "answered, deadlock",
                        "deadlock, answered");
    }

    @Test
    void aPoolThatCanGrowIsInNoDeadlock() {
        tries(150)
                .expect(
                        world -> {
                            HeddleExecutor pool = timingOut(world, Kind.GROW_FIRST.pool(1, 2, world));
                            Parent parent = new Parent(pool);
                            world.race(world.workerStartedBy(() -> pool.execute(parent)));
                            return parent.outcome;
                        },
                        "answered");
    }

    /** The first worker may still be on the list of those that wait when the second joins it. */
    @Test
    void aWorkerWhoseSubtaskIsDoneIsNotStuck() {
        tries(100)
                .expect(
                        world -> {
                            HeddleExecutor pool = timingOut(world, Kind.GROW_FIRST.pool(1, 2, world));
                            Parent second = new Parent(pool);
                            Parent first = new Parent(pool, () -> pool.execute(second));
                            world.race(world.workerStartedBy(() -> pool.execute(first)));
                            return first.outcome + ", " + second.outcome;
                        },
                        "answered, answered");
    }

    @Test
    void aWorkerThatRetiresLeavesNoDeadlock() {
        tries(150)
                .expect(
                        world -> {
                            HeddleExecutor pool = timingOut(world, Kind.GROW_FIRST.pool(2, 2, world));
                            World.Party retiring = world.workerStartedBy(pool::prestartCoreThread);
                            World.Party other = world.workerStartedBy(pool::prestartCoreThread);
                            Parent parent = new Parent(pool);
                            world.race(retiring, () -> {
                                pool.execute(parent);
                                other.act();
                            });
                            return parent.outcome;
                        },
                        "answered");
    }

    /** Whichever comes second, the wait or the other worker's leaving, has to find it. */
    @Test
    void shrinkingMakesADeadlockThatIsFound() {
        tries(150)
                .expect(
                        world -> {
                            HeddleExecutor pool = timingOut(world, Kind.GROW_FIRST.pool(2, 2, world));
                            Parent parent = new Parent(pool);
                            World.Party waiting = world.workerStartedBy(() -> pool.execute(parent));
                            World.Party surplus = world.workerStartedBy(pool::prestartCoreThread);
                            world.race(waiting, () -> {
                                pool.resize(1, 1);
                                surplus.act();
                            });
                            return parent.outcome;
                        },
                        "deadlock");
    }

    @Test
    void aShutdownMakesNoDeadlock() {
        tries(150)
                .expect(
                        world -> {
                            HeddleExecutor pool = Kind.GROW_FIRST.pool(1, 2, world);
                            Parent parent = new Parent(pool);
                            world.race(world.workerStartedBy(() -> pool.execute(parent)), pool::shutdown);
                            return pool.isTerminated() ? parent.outcome : "not terminated";
                        },
                        "answered",
                        "rejected");
    }

    /** Waits for a subtask in its own pool. */
    private static final class Parent implements Runnable {
        private final HeddleExecutor pool;
        private final Runnable subtask;
        private String outcome = "never ran";

        Parent(HeddleExecutor pool) {
            this(pool, () -> {});
        }

        Parent(HeddleExecutor pool, Runnable subtask) {
            this.pool = pool;
            this.subtask = subtask;
        }

        @Override
        public void run() {
            try {
                outcome = pool.submit(subtask, "answered").get();
            } catch (ExecutionException failed) {
                outcome = "deadlock";
            } catch (RejectedExecutionException rejection) {
                outcome = "rejected";
            } catch (InterruptedException interrupt) {
                outcome = "interrupted";
            }
        }
    }
}
