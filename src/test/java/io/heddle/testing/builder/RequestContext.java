package io.heddle.testing.builder;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** A decorator that carries a request's name from the submitter to the task, and shows how often it was applied. */
public final class RequestContext implements UnaryOperator<Runnable> {
    private static final ThreadLocal<String> SUBMITTERS = new ThreadLocal<>();
    private static final ThreadLocal<List<String>> CARRIED = ThreadLocal.withInitial(ArrayList::new);

    private final AtomicInteger calls = new AtomicInteger();

    /** Makes the call as part of the named request. */
    public static <T> T during(String request, Callable<T> call) throws Exception {
        SUBMITTERS.set(request);
        try {
            return call.call();
        } finally {
            SUBMITTERS.remove();
        }
    }

    /** Returns a request's name for each decoration around the running task. */
    public static List<String> carried() {
        return List.copyOf(CARRIED.get());
    }

    public int calls() {
        return calls.get();
    }

    @Override
    public Runnable apply(Runnable task) {
        calls.incrementAndGet();
        String request = String.valueOf(SUBMITTERS.get());
        return () -> {
            List<String> carried = CARRIED.get();
            carried.add(request);
            try {
                task.run();
            } finally {
                carried.remove(carried.size() - 1);
            }
        };
    }
}
