package io.heddle.spring;

import org.springframework.core.task.TaskDecorator;

/** A decorator that carries a thread-local from the submitter to the worker. */
final class Tenant implements TaskDecorator {
    static final ThreadLocal<String> CURRENT = new ThreadLocal<>();

    @Override
    public Runnable decorate(Runnable task) {
        return new Carrier(CURRENT.get(), task);
    }

    record Carrier(String tenant, Runnable task) implements Runnable {
        @Override
        public void run() {
            CURRENT.set(tenant);
            try {
                task.run();
            } finally {
                CURRENT.remove();
            }
        }
    }
}
