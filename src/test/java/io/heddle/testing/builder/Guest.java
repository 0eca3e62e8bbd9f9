package io.heddle.testing.builder;

import java.util.concurrent.Executor;

/** Code of an application that will be unloaded. It only puts its own class on the stack. */
public final class Guest implements Executor {
    @Override
    public void execute(Runnable action) {
        action.run();
    }
}
