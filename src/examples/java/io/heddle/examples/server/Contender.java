package io.heddle.examples.server;

import java.util.concurrent.ExecutorService;
import java.util.function.Supplier;

/** A kind of pool to run the server on. */
record Contender(String name, String setting, Supplier<ExecutorService> newPool) {
    String title() {
        return name + ": " + setting;
    }
}
