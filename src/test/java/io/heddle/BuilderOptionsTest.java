package io.heddle;

import static io.heddle.testing.Waits.resultOf;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heddle.testing.builder.BuilderFixture;
import io.heddle.testing.builder.Kind;
import io.heddle.testing.builder.OnBothKinds;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A bad, clashing or repeated option fails in the call that gives it, and names itself. */
class BuilderOptionsTest extends BuilderFixture {
    private static final Duration NEGATIVE = Duration.ofNanos(-1);

    /** One call on a builder, and the name that a message must use for it. */
    private record Option(String name, Consumer<HeddleExecutorBuilder> call) {
        @Override
        public String toString() {
            return name;
        }
    }

    private static final Option SELF_SIZING = new Option("selfSizing", builder -> builder.selfSizing(8));
    private static final Option DEADLINE = new Option("deadline", builder -> builder.deadline(AN_HOUR));
    private static final Option FIXED_SIZE = new Option("threads", builder -> builder.threads(2));
    private static final Option RANGE = new Option("threads", builder -> builder.threads(1, 2));
    private static final Option KEEP_ALIVE = new Option("keepAlive", builder -> builder.keepAlive(AN_HOUR));
    private static final Option CAPACITY = new Option("queueCapacity", builder -> builder.queueCapacity(10_000));
    private static final Option MAX_WAIT = new Option("maxQueueWait", builder -> builder.maxQueueWait(AN_HOUR));
    private static final Option WHEN_FULL = new Option("whenFull", builder -> builder.whenFull(new DiscardPolicy()));
    private static final Option QUEUE = new Option("queue", builder -> builder.queue(new LinkedBlockingQueue<>()));
    private static final Option DAEMON = new Option("daemon", builder -> builder.daemon(false));
    private static final Option FACTORY = new Option("threadFactory", builder -> builder.threadFactory(Thread::new));
    private static final Option DECORATOR = new Option("taskDecorator", builder -> builder.taskDecorator(task -> task));
    private static final Option LISTENER = new Option("onFailure", builder -> builder.onFailure(failure -> {}));

    private static HeddleExecutorBuilder builder() {
        return HeddleExecutor.builder("orders");
    }

    static Stream<Option> outOfRange() {
        return Stream.of(
                new Option("threads", builder -> builder.threads(0)),
                new Option("threads", builder -> builder.threads(-1)),
                new Option("threads: core", builder -> builder.threads(-1, 1)),
                new Option("threads: max", builder -> builder.threads(0, 0)),
                new Option("threads: core (3) must not exceed max (2)", builder -> builder.threads(3, 2)),
                new Option("keepAlive", builder -> builder.keepAlive(NEGATIVE)),
                new Option("queueCapacity", builder -> builder.queueCapacity(-1)),
                new Option("maxQueueWait", builder -> builder.maxQueueWait(Duration.ZERO)),
                new Option("maxQueueWait", builder -> builder.maxQueueWait(NEGATIVE)));
    }

    @ParameterizedTest
    @MethodSource("outOfRange")
    void aValueOutOfRangeIsRefusedAndLeavesTheBuilderUsable(Option option) {
        assertThatItIsRefusedWith(IllegalArgumentException.class, option);
    }

    static Stream<Option> nulls() {
        return Stream.of(
                new Option("keepAlive", builder -> builder.keepAlive(null)),
                new Option("maxQueueWait", builder -> builder.maxQueueWait(null)),
                new Option("whenFull", builder -> builder.whenFull(null)),
                new Option("queue", builder -> builder.queue(null)),
                new Option("threadFactory", builder -> builder.threadFactory(null)),
                new Option("taskDecorator", builder -> builder.taskDecorator(null)),
                new Option("onFailure", builder -> builder.onFailure(null)));
    }

    @ParameterizedTest
    @MethodSource("nulls")
    void nullIsRefusedAndLeavesTheBuilderUsable(Option option) {
        assertThatItIsRefusedWith(NullPointerException.class, option);
    }

    private void assertThatItIsRefusedWith(Class<? extends Exception> type, Option option) {
        var builder = builder();

        assertThatThrownBy(() -> option.call().accept(builder))
                .isInstanceOf(type)
                .hasMessageStartingWith(option.name());

        Stream.of(RANGE, KEEP_ALIVE, CAPACITY, MAX_WAIT, WHEN_FULL, FACTORY, DECORATOR, LISTENER)
                .forEach(sound -> sound.call().accept(builder));
        assertThat(resultOf(cleanup.manage(builder.build()).submit(() -> "ran")))
                .isEqualTo("ran");
    }

    @OnBothKinds
    void theNameMustSaySomething(Kind kind) {
        assertThatNullPointerException().isThrownBy(() -> kind.builder(null)).withMessageStartingWith("name");
        assertThatIllegalArgumentException().isThrownBy(() -> kind.builder("")).withMessageStartingWith("name");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> kind.builder(" \t"))
                .withMessageStartingWith("name");
    }

    static Stream<Arguments> clashes() {
        var comparing = new Option(
                "queue",
                builder -> builder.queue(new PriorityBlockingQueue<>(1, Comparator.comparing(Runnable::toString))));
        var delaying = new Option("queue", builder -> builder.queue(delayQueue()));
        return Stream.of(
                        List.of(QUEUE, CAPACITY),
                        List.of(QUEUE, MAX_WAIT),
                        List.of(QUEUE, RANGE),
                        List.of(SELF_SIZING, FIXED_SIZE),
                        List.of(SELF_SIZING, RANGE),
                        List.of(SELF_SIZING, QUEUE),
                        List.of(DEADLINE, QUEUE),
                        List.of(
                                DEADLINE,
                                new Option(
                                        "CallerRunsPolicy",
                                        builder -> builder.whenFull(new ThreadPoolExecutor.CallerRunsPolicy()))),
                        List.of(
                                DEADLINE,
                                new Option(
                                        "DiscardOldestPolicy",
                                        builder -> builder.whenFull(new ThreadPoolExecutor.DiscardOldestPolicy()))),
                        List.of(DAEMON, FACTORY),
                        List.of(comparing, DECORATOR),
                        List.of(delaying, DECORATOR))
                .flatMap(pair ->
                        Stream.of(Arguments.of(pair.get(0), pair.get(1)), Arguments.of(pair.get(1), pair.get(0))));
    }

    @SuppressWarnings("unchecked") // No task is ever put into it.
    private static BlockingQueue<Runnable> delayQueue() {
        return (BlockingQueue<Runnable>) (BlockingQueue<?>) new DelayQueue<>();
    }

    @ParameterizedTest(name = "{0}, then {1}")
    @MethodSource("clashes")
    void theSecondOfTwoClashingOptionsNamesBoth(Option first, Option second) {
        var builder = builder();
        first.call().accept(builder);

        assertThatIllegalStateException()
                .isThrownBy(() -> second.call().accept(builder))
                .withMessageContaining("cannot be combined")
                .withMessageMatching(".*\\b" + first.name() + "\\b.*")
                .withMessageMatching(".*\\b" + second.name() + "\\b.*");
    }

    static Stream<Option> everyOption() {
        return Stream.of(
                SELF_SIZING,
                DEADLINE,
                FIXED_SIZE,
                RANGE,
                KEEP_ALIVE,
                CAPACITY,
                MAX_WAIT,
                WHEN_FULL,
                QUEUE,
                DAEMON,
                FACTORY,
                DECORATOR,
                LISTENER);
    }

    @ParameterizedTest
    @MethodSource("everyOption")
    void anOptionCannotBeGivenTwice(Option option) {
        var builder = builder();
        option.call().accept(builder);

        assertThatIllegalStateException()
                .isThrownBy(() -> option.call().accept(builder))
                .withMessage(option.name() + " is already set");
    }

    @Test
    void theSchedulersOptionsAreCheckedInTheSameWay() {
        var builder = HeddleScheduledExecutor.builder("timers");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.threads(0))
                .withMessageStartingWith("threads");
        builder.threads(1).skipMissedTicks(false).continueAfterFailure().daemon(true);

        assertThatIllegalStateException().isThrownBy(() -> builder.threads(2)).withMessageStartingWith("threads");
        assertThatIllegalStateException()
                .isThrownBy(() -> builder.skipMissedTicks(true))
                .withMessageStartingWith("skipMissedTicks");
        assertThatIllegalStateException()
                .isThrownBy(builder::continueAfterFailure)
                .withMessageStartingWith("continueAfterFailure");
        assertThatIllegalStateException()
                .isThrownBy(() -> builder.threadFactory(threads))
                .withMessage("threadFactory cannot be combined with daemon");
    }

    @Test
    void aQueueOfYourOwnGoesWithAFixedSizeInEitherOrder() {
        var first = new LinkedBlockingQueue<Runnable>();
        var second = new LinkedBlockingQueue<Runnable>();

        assertThat(pool(options -> options.queue(first).threads(2, 2)).getQueue())
                .isSameAs(first);
        assertThat(pool(options -> options.threads(2).queue(second)).getQueue()).isSameAs(second);
    }

    @Test
    void aQueueOfYourOwnServesOnePoolOnly() {
        var builder = builder().queue(new LinkedBlockingQueue<>());
        cleanup.manage(builder.build());

        assertThatIllegalStateException().isThrownBy(builder::build).withMessageStartingWith("queue");
    }

    @Test
    void poolsFromOneBuilderShareNothingAndIgnoreLaterOptions() {
        var builder = builder().threads(1);
        var earlier = cleanup.manage(builder.build());
        var later = cleanup.manage(builder.queueCapacity(3).build());

        later.shutdown();

        assertThat(earlier.isShutdown()).isFalse();
        assertThat(earlier.getQueue().remainingCapacity()).isEqualTo(10_000);
        assertThat(later.getQueue().remainingCapacity()).isEqualTo(3);
    }

    @Test
    void theGettersShowWhatWasGiven() {
        RejectedExecutionHandler handler = Rejections.blockFor(AN_HOUR);

        var pool = pool(options ->
                options.threads(2, 32).keepAlive(Duration.ofSeconds(30)).whenFull(handler));

        assertThat(pool.getCorePoolSize()).isEqualTo(2);
        assertThat(pool.getMaximumPoolSize()).isEqualTo(32);
        assertThat(pool.getKeepAliveTime(SECONDS)).isEqualTo(30);
        assertThat(pool.getRejectedExecutionHandler()).isSameAs(handler);
        assertThat(pool.getThreadFactory()).isSameAs(threads);
    }

    @Test
    void durationsTooLongForNanosecondsMeanForEver() {
        Duration forever = ChronoUnit.FOREVER.getDuration();
        var pool = pool(options ->
                options.threads(0, 1).queueCapacity(2).keepAlive(forever).maxQueueWait(forever));

        assertThat(acceptedUntilFull(pool, cleanup.gate())).isEqualTo(3);
        assertThat(pool.getKeepAliveTime(NANOSECONDS)).isEqualTo(Long.MAX_VALUE);
    }
}
