package io.heddle.internal.lane;

import io.heddle.HeddleExecutor;
import io.heddle.Lane;
import io.heddle.Rejections;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Runs one task for each of ten million keys. */
public final class ManyKeysProgram {
    private ManyKeysProgram() {}

    public static void main(String[] args) throws InterruptedException {
        HeddleExecutor pool = HeddleExecutor.builder("keys")
                .whenFull(Rejections.blockFor(Duration.ofMinutes(1)))
                .build();
        var ran = new AtomicLong();
        Lane lane = pool.lane();
        for (long key = 0; key < 10_000_000; key++) {
            lane.inOrder(key).execute(ran::incrementAndGet);
        }
        pool.shutdownGracefully(Duration.ofMinutes(1));
        System.out.println(ran + " tasks ran");
    }
}
