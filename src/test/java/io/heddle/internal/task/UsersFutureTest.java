package io.heddle.internal.task;

import static io.heddle.testing.Waits.shutDownAndAwait;
import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleScheduledExecutor;
import io.heddle.testing.OnEveryPool;
import io.heddle.testing.PoolFixture;
import io.heddle.testing.Subject;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** A drop-in pool calls nothing but {@code run} on a task that happens to be a future. */
class UsersFutureTest extends PoolFixture {
    private final List<String> calls = new CopyOnWriteArrayList<>();

    private final class Watchful extends FutureTask<String> {
        Watchful() {
            super(() -> "ran");
        }

        @Override
        public String get(long timeout, TimeUnit unit) {
            calls.add("get");
            return "";
        }

        @Override
        public boolean isDone() {
            calls.add("isDone");
            return super.isDone();
        }
    }

    private void assertIsOnlyRun(ThreadPoolExecutor pool) {
        pool.execute(new Watchful());
        shutDownAndAwait(pool);

        assertThat(pool.getCompletedTaskCount()).isOne();
        assertThat(calls).isEmpty();
    }

    @OnEveryPool
    void onAPlainPool(Subject subject) {
        assertIsOnlyRun(pool(subject, 1, 1).build());
    }

    @Test
    void onAScheduler() {
        assertIsOnlyRun(cleanup.manage(new HeddleScheduledExecutor(1, threads)));
    }
}
