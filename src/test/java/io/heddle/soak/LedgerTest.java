package io.heddle.soak;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleQueue;
import io.heddle.soak.Campaign.Progress;
import io.heddle.soak.Plan.Ending;
import io.heddle.soak.Plan.Form;
import io.heddle.testing.Cleanup;
import io.heddle.testing.Waits;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Shows that the soak can fail: each pool here mistreats its first task, and no other. */
class LedgerTest {
    /** For the tests whose fault is a wait that runs out. */
    private static final Duration BRIEFLY = Duration.ofMillis(200);

    private static final Plan NEVER_QUIET = plan(Form.EXECUTE, 0, 0);
    private static final Plan QUIET_ONCE = plan(Form.EXECUTE, 0, 1);

    @RegisterExtension
    final Cleanup cleanup = new Cleanup();

    private Lifetime lifetime;

    @Test
    void aSoundPoolPasses() {
        Tally tally = live(plan(Form.EXECUTE, 1_000, 1), Waits.PATIENCE, FaultyPool::execute);

        assertThat(tally.ran()).isGreaterThan(1_000);
    }

    @Test
    void aLostTaskIsCaught() {
        assertThatThrownBy(() -> live(NEVER_QUIET, Waits.PATIENCE, (pool, task) -> {}))
                .hasMessageStartingWith("Lost");
    }

    @Test
    void aTaskThatRunsTwiceIsCaught() {
        BiConsumer<FaultyPool, Runnable> doubling = (pool, task) -> pool.execute(() -> {
            task.run();
            task.run();
        });

        assertThatThrownBy(() -> live(QUIET_ONCE, Waits.PATIENCE, doubling)).hasMessageStartingWith("Doubled");
    }

    @Test
    void aTaskThatOnlyAShutdownWouldRunIsCaught() {
        assertThatThrownBy(() -> live(QUIET_ONCE, BRIEFLY, FaultyPool::holdUntilShutdown))
                .hasMessageStartingWith("Stranded in a running pool");
    }

    @Test
    void aTaskThatIsStrandedInAFloodIsCaught() {
        assertThatThrownBy(() -> live(plan(Form.EXECUTE, 1, 0), BRIEFLY, FaultyPool::holdUntilShutdown))
                .hasMessageStartingWith("Stranded in a flood");
    }

    @Test
    void aFutureThatIsCancelledForNoReasonIsCaught() {
        assertThatThrownBy(() ->
                        live(plan(Form.SUBMIT, 0, 0), Waits.PATIENCE, (pool, task) -> ((Future<?>) task).cancel(false)))
                .hasMessageStartingWith("Dropped");
    }

    @Test
    void aCountThatTheLedgerCannotExplainIsCaught() {
        BiConsumer<FaultyPool, Runnable> uncounted =
                (pool, task) -> Waits.resultOf(cleanup.runInBackground(task).outcome());

        assertThatThrownBy(() -> live(NEVER_QUIET, Waits.PATIENCE, uncounted))
                .hasMessageContaining("the counters disagree");
    }

    @Test
    void anExceptionThatEscapesIsCaught() {
        var escaped = new IllegalStateException();

        assertThatThrownBy(() -> live(NEVER_QUIET, Waits.PATIENCE, (pool, task) -> {
                    throw escaped;
                }))
                .hasCause(escaped);
    }

    @Test
    void theReportHasTheSeedThePlanThePoolAndItsStacks() {
        Plan plan = plan(Form.EXECUTE, 2, 0);
        Throwable fault = catchThrowable(() -> live(plan, BRIEFLY, FaultyPool::holdUntilShutdown));

        assertThat(FaultReport.of(fault, new Goal(42, 1, 1), new Progress(7, 0, 0, plan, lifetime)))
                .hasMessageContainingAll(
                        "Stranded", "lifetime 7", "seed=42", plan.toString(), "[Running", "soak-worker");
    }

    private Tally live(Plan plan, Duration limit, BiConsumer<FaultyPool, Runnable> mistreatment) {
        var patience = new Patience(limit, new Faults());
        try (var crew = new Crew(patience)) {
            lifetime = new Lifetime(
                    plan, crew, patience, pools -> cleanup.manage(new FaultyPool(pools.threads(), mistreatment)));
            return lifetime.run();
        }
    }

    private static Plan plan(Form form, int floodSize, int quietRounds) {
        return new Plan(
                1,
                Kind.HEDDLE_UNBOUNDED,
                false,
                1,
                1,
                0,
                HOURS.toNanos(1),
                Policy.DEFAULT,
                form,
                Set.of(),
                LanePlan.NONE,
                1,
                floodSize,
                quietRounds,
                Ending.SHUTDOWN);
    }

    private static final class FaultyPool extends HeddleExecutor {
        private final BiConsumer<FaultyPool, Runnable> mistreatment;
        private final AtomicBoolean isFirst = new AtomicBoolean(true);
        private volatile Runnable held;

        FaultyPool(ThreadFactory threads, BiConsumer<FaultyPool, Runnable> mistreatment) {
            super(1, 1, 1, HOURS, new HeddleQueue<>(), threads);
            this.mistreatment = mistreatment;
        }

        @Override
        public void execute(Runnable task) {
            if (isFirst.getAndSet(false)) {
                mistreatment.accept(this, task);
            } else {
                super.execute(task);
            }
        }

        void holdUntilShutdown(Runnable task) {
            held = task;
        }

        @Override
        public void shutdown() {
            if (held != null) {
                super.execute(held);
            }
            super.shutdown();
        }
    }
}
