package io.heddle.examples.diagnosis;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/**
 * Has a misconfigured pool diagnosed, and resized under load. A missed diagnosis or a pool that does not recover ends
 * it with an exception, and so with a non-zero exit status.
 *
 * <p>Run it with {@code mvn -q -Pdemo -Dmain=io.heddle.examples.diagnosis.DiagnosisDemo}.
 */
public final class DiagnosisDemo {
    private static final Duration WATCH = Duration.ofSeconds(1);

    private DiagnosisDemo() {}

    public static void main(String[] args) throws InterruptedException, ExecutionException, TimeoutException {
        Recovery recovery = new MisconfiguredPool(WATCH, System.out).play();
        recovery.check();
        System.out.println(recovery.toTable());
        System.out.println("The pool was diagnosed and recovered, with no restart and no task lost.");
    }
}
