package io.heddle.testing;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.heddle.Finding;
import io.heddle.HeddleExecutor;
import io.heddle.HeddlePool;
import io.heddle.HeddleScheduledExecutor;
import io.heddle.PoolStats;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;

/** Uses everything that should work with only {@code java.base}, and prints what it saw. */
public final class JavaBaseProgram {
    private JavaBaseProgram() {}

    public static void main(String[] arguments) throws Exception {
        System.out.println("module: " + HeddlePool.class.getModule().getName());
        System.out.println("modules beyond java.base: "
                + ModuleLayer.boot().modules().stream()
                        .map(Module::getName)
                        .filter(name -> !name.equals("java.base") && !name.equals("io.heddle"))
                        .toList());

        var stuck = new CountDownLatch(1);
        var released = new CountDownLatch(1);
        var pool = HeddleExecutor.builder("pool")
                .daemon(true)
                .threads(1)
                .queueCapacity(2)
                .whenFull(new DiscardPolicy())
                .onFailure(thrown -> {})
                .onStuckTask(ofMillis(10), task -> stuck.countDown())
                .build();
        pool.submit(() -> released.await(1, HOURS));
        stuck.await();
        pool.execute(() -> {
            throw new IllegalStateException("planted: the task fails");
        });
        pool.execute(() -> {});
        pool.execute(() -> {});
        List<Finding> findings = pool.diagnose();
        released.countDown();
        finishAndPrint(pool);

        var scheduler =
                HeddleScheduledExecutor.builder("scheduler").daemon(true).build();
        scheduler.schedule(() -> {}, 1, MILLISECONDS);
        finishAndPrint(scheduler);

        System.out.println("findings: " + findings.stream().map(Finding::kind).toList());
        try {
            HeddleExecutor.builder("managed").jmx().build();
        } catch (IllegalStateException refusal) {
            System.out.println("jmx: " + refusal);
        }
    }

    private static void finishAndPrint(HeddlePool pool) {
        pool.shutdownGracefully(ofHours(1));
        PoolStats stats = pool.stats();
        boolean timed = stats.queueWait().isPresent() && !stats.toString().contains("not known");
        System.out.println(stats.name().orElseThrow() + ": " + stats.completed() + " completed, " + stats.failed()
                + " failed, " + stats.rejected() + " rejected, " + (timed ? "timed" : "untimed"));
    }
}
