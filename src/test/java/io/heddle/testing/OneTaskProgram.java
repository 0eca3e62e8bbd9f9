package io.heddle.testing;

import io.heddle.HeddleExecutor;

/**
 * Runs a task and prints which module the library is in, for tests that start a JVM. It is outside the library's
 * packages, which a class on the class path cannot share with a named module.
 */
public final class OneTaskProgram {
    private OneTaskProgram() {}

    public static void main(String[] args) throws Exception {
        HeddleExecutor pool = HeddleExecutor.builder("alone").daemon(true).build();
        System.out.print(pool.submit(() -> "ran in module ").get()
                + HeddleExecutor.class.getModule().getName());
    }
}
