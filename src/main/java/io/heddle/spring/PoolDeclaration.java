package io.heddle.spring;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleExecutorBuilder;
import io.heddle.Rejections;
import io.heddle.Share;
import io.heddle.StuckTask;
import java.lang.System.Logger;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;

/**
 * Turns one pool's properties into a builder. Whatever the builder refuses is reported as a fault of the property.
 *
 * @param names the name of the pool and of its bean, and then any other spellings that files have for it
 * @param prefix where its properties are, such as {@code heddle.pools.orders}
 */
record PoolDeclaration(List<String> names, String prefix, PoolProperties properties) {
    private static final Pattern OTHER_OPTION = Pattern.compile(
            "(?<=combined with )(threads|selfSizing|daemon|virtualThreads|otherTenants|strictPriorityFor)\\b");

    String name() {
        return names.get(0);
    }

    HeddleExecutorBuilder builder() {
        HeddleExecutorBuilder builder = builderWithSizes();
        apply("keep-alive", properties.keepAlive(), builder::keepAlive);
        apply("virtual-threads", onlyIfTrue(properties.virtualThreads()), on -> useVirtualThreads(builder));
        apply("daemon", properties.daemon(), builder::daemon);
        apply("max-queue-wait", properties.maxQueueWait(), builder::maxQueueWait);
        apply("deadline", properties.deadline(), builder::deadline);
        apply("block-for", properties.blockFor(), time -> builder.whenFull(Rejections.blockFor(time)));
        apply("when-full", properties.whenFull(), policy -> setHandler(builder, policy));
        apply("strict-priority-for", properties.strictPriorityFor(), builder::strictPriorityFor);
        Objects.requireNonNullElse(properties.tenants(), Map.<String, PoolProperties.TenantShare>of())
                .forEach((tenant, share) -> builder.tenant(tenant, shareOf("tenants." + tenant, share)));
        apply(
                "other-tenants",
                properties.otherTenants(),
                share -> builder.otherTenants(shareOf("other-tenants", share)));
        apply("work-stealing", onlyIfTrue(properties.workStealing()), on -> builder.workStealing());
        apply("timing", properties.timing(), builder::timing);
        apply("jmx", onlyIfTrue(properties.jmx()), on -> builder.jmx());
        apply("stuck-after", properties.stuckAfter(), time -> builder.onStuckTask(time, this::warnOf));
        apply(
                "shutdown-timeout",
                properties.shutdownTimeout(),
                time -> require(!time.isNegative(), "it must not be negative"));
        return builder;
    }

    /** Returns a builder that has only the options which can change while a pool runs. */
    HeddleExecutorBuilder builderWithSizes() {
        HeddleExecutorBuilder builder = HeddleExecutor.builder(name());
        Integer least = properties.minThreads();
        Integer most = properties.selfSizing() != null ? properties.selfSizing() : properties.threads();
        apply("min-threads", least, count -> {
            require(most != null, "it needs " + prefix + ".threads or " + prefix + ".self-sizing");
            require(
                    count >= 0 && count <= Objects.requireNonNull(most),
                    "it must be from 0 to the most threads, " + most);
        });
        apply("threads", properties.threads(), max -> {
            var unused = least == null ? builder.threads(max) : builder.threads(least, max);
        });
        apply("self-sizing", properties.selfSizing(), max -> builder.selfSizing(least == null ? 1 : least, max));
        apply("queue-capacity", properties.queueCapacity(), builder::queueCapacity);
        return builder;
    }

    private void useVirtualThreads(HeddleExecutorBuilder builder) {
        require(
                properties.threads() != null || properties.selfSizing() != null,
                "it needs a limit: " + prefix + ".threads or " + prefix + ".self-sizing");
        builder.virtualThreads();
    }

    private void setHandler(HeddleExecutorBuilder builder, PoolProperties.WhenFull policy) {
        require(properties.blockFor() == null, "it cannot be combined with " + prefix + ".block-for");
        switch (policy) {
            case ABORT -> {}
            case CALLER_RUNS -> builder.whenFull(new ThreadPoolExecutor.CallerRunsPolicy());
            case DISCARD -> builder.whenFull(new ThreadPoolExecutor.DiscardPolicy());
            case DISCARD_OLDEST -> builder.whenFull(new ThreadPoolExecutor.DiscardOldestPolicy());
        }
    }

    private Share shareOf(String key, PoolProperties.TenantShare given) {
        Share plain = Share.ofWeight(1);
        apply(key + ".weight", given.weight(), Share::ofWeight);
        apply(key + ".max-threads", given.maxThreads(), plain::withMaxThreads);
        apply(key + ".max-queued", given.maxQueued(), plain::withMaxQueued);
        return new Share(
                Objects.requireNonNullElse(given.weight(), plain.weight()),
                Objects.requireNonNullElse(given.maxThreads(), plain.maxThreads()),
                Objects.requireNonNullElse(given.maxQueued(), plain.maxQueued()));
    }

    private void warnOf(StuckTask task) {
        System.getLogger(HeddlePoolsAutoConfiguration.class.getName()).log(Logger.Level.WARNING, task::toString);
    }

    private static @Nullable Boolean onlyIfTrue(@Nullable Boolean flag) {
        return Boolean.TRUE.equals(flag) ? flag : null;
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    private <T> void apply(String key, @Nullable T value, Consumer<T> option) {
        try {
            if (value != null) {
                option.accept(value);
            }
        } catch (IllegalArgumentException | IllegalStateException | UnsupportedOperationException refused) {
            String reason = OTHER_OPTION
                    .matcher(String.valueOf(refused.getMessage()))
                    .replaceAll(other -> Matcher.quoteReplacement(prefix + "."
                            + other.group().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT)));
            throw new InvalidConfigurationPropertyValueException(prefix + "." + key, value, reason);
        }
    }
}
