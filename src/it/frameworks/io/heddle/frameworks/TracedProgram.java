package io.heddle.frameworks;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutors;
import io.heddle.HeddleQueue;
import io.heddle.HeddleScheduledExecutor;
import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Prints, for each kind of pool, the submissions whose task does not see the submitter's span; and Heddle's log. */
final class TracedProgram {
    private static final Logger LOGGER = Logger.getLogger("io.heddle");

    private TracedProgram() {}

    public static void main(String[] arguments) throws Exception {
        LOGGER.setUseParentHandlers(false);
        LOGGER.addHandler(new Printer());

        report("JDK pool", Executors.newFixedThreadPool(1));
        report("JDK scheduler", Executors.newScheduledThreadPool(1));

        report("pool", HeddleExecutors.newFixedThreadPool(1));
        report("built pool", HeddleExecutor.builder("built").build());
        report("pool subclass", new HeddleExecutor(1, 1, 0, TimeUnit.SECONDS, new HeddleQueue<>()) {});
        report("single thread", HeddleExecutors.newSingleThreadExecutor());

        report("scheduler", HeddleExecutors.newScheduledThreadPool(1));
        report("built scheduler", HeddleScheduledExecutor.builder("built").build());
        report("scheduler subclass", new HeddleScheduledExecutor(1) {});

        UnaryOperator<Runnable> decorator = task -> Context.current().wrap(task);
        report(
                "decorated pool",
                HeddleExecutor.builder("decorated").taskDecorator(decorator).build());
        report(
                "decorated scheduler",
                HeddleScheduledExecutor.builder("decorated")
                        .taskDecorator(decorator)
                        .build());
    }

    private static void report(String name, ExecutorService pool) throws Exception {
        Set<Submission> lost = EnumSet.noneOf(Submission.class);
        try {
            for (Submission submission : Submission.offeredBy(pool)) {
                if (!carriesSpan(submission, pool, !name.startsWith("JDK"))) {
                    lost.add(submission);
                }
            }
        } finally {
            pool.shutdownNow();
        }
        System.out.println(name + " loses " + lost);
    }

    /** Without an agent no span is valid, so none counts as carried. */
    private static boolean carriesSpan(Submission submission, ExecutorService pool, boolean isHeddle) throws Exception {
        Span span = GlobalOpenTelemetry.getTracer("test")
                .spanBuilder(submission.name())
                .startSpan();
        try (Scope unused = span.makeCurrent()) {
            Seen seen = submission.observe(pool, () -> new Seen(Span.current(), Place.here()));
            if (seen.place().onWorker() != isHeddle) {
                throw new AssertionError(submission + " on " + pool + " ran at " + seen.place());
            }
            return span.getSpanContext().isValid()
                    && span.getSpanContext()
                            .getSpanId()
                            .equals(seen.span().getSpanContext().getSpanId());
        } finally {
            span.end();
        }
    }

    private record Seen(Span span, Place place) {}

    private static final class Printer extends Handler {
        @Override
        public void publish(LogRecord entry) {
            System.out.println("io.heddle " + entry.getLevel().getName() + " " + entry.getMessage());
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
