package io.heddle.spring;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringBootVersion;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.convert.ConversionException;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * Matches if one of Heddle's properties is on, and then refuses a release of Boot that Heddle does not support.
 *
 * <p>Every Boot from 2.7 evaluates this as soon as the jar is on its class path, so it uses only what they all have.
 * Boot's own conditions do not serve: an older Boot skips an annotation that it lacks, and they all take a mistyped
 * value for an answer.
 */
abstract class EnabledCondition implements Condition {
    /** Returns the name of the property that turns the feature on, or null if it is off. */
    abstract @Nullable String turnedOnBy(Environment environment);

    @Override
    public final boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
        String property = turnedOnBy(context.getEnvironment());
        if (property == null) {
            return false;
        }
        String version = SpringBootVersion.getVersion();
        if (!isSupported(version)) {
            throw new IllegalStateException(property + " needs Spring Boot 3.5 or 4.x, but this is Spring Boot "
                    + version + ": use a supported release, or remove the property");
        }
        return true;
    }

    private static boolean isOn(Environment environment, String property) {
        return Boolean.TRUE.equals(read(environment, property));
    }

    /** Returns null if the property is missing or empty. */
    private static @Nullable Boolean read(Environment environment, String property) {
        String value = environment.getProperty(property);
        try {
            // By way of the text, since YAML gives 1 as a number, which Spring does not convert to a boolean.
            return DefaultConversionService.getSharedInstance().convert(value, Boolean.class);
        } catch (ConversionException unreadable) {
            // Without the cause, which names no property, this message is the last that Boot prints.
            throw new IllegalArgumentException(
                    property + " must be true or false, but is \"" + visible(String.valueOf(value)) + "\"");
        }
    }

    /** A value that was pasted with a no-break space, say, would otherwise look right in the message. */
    private static String visible(String value) {
        return Pattern.compile("[^ -~]")
                .matcher(value)
                .replaceAll(odd -> "<U+%04X>".formatted(odd.group().codePointAt(0)));
    }

    private static boolean isSupported(@Nullable String version) {
        return version != null && (version.startsWith("3.5.") || version.startsWith("4."));
    }

    static final class TaskPools extends EnabledCondition {
        static final String PROPERTY = "heddle.enabled";

        @Override
        @Nullable
        String turnedOnBy(Environment environment) {
            return isOn(environment, PROPERTY) ? PROPERTY : null;
        }
    }

    static final class Pools extends EnabledCondition {
        @Override
        @Nullable
        String turnedOnBy(Environment environment) {
            if (isOn(environment, TaskPools.PROPERTY)) {
                return TaskPools.PROPERTY;
            }
            return PoolDeclarations.areIn(environment) ? PoolDeclarations.PREFIX : null;
        }
    }

    /** Asking for self-sizing is enough, but whoever turns Heddle off for Tomcat has the last word. */
    static final class Tomcat extends EnabledCondition {
        static final String PROPERTY = "heddle.tomcat.enabled";

        @Override
        @Nullable
        String turnedOnBy(Environment environment) {
            Boolean enabled = read(environment, PROPERTY);
            if (!isOn(environment, SelfSizing.PROPERTY)) {
                return Boolean.TRUE.equals(enabled) ? PROPERTY : null;
            }
            if (Boolean.FALSE.equals(enabled)) {
                System.getLogger(HeddleTomcatAutoConfiguration.class.getName())
                        .log(
                                System.Logger.Level.INFO,
                                SelfSizing.PROPERTY + " has no effect, as " + PROPERTY + " is false");
                return null;
            }
            return SelfSizing.PROPERTY;
        }
    }

    static final class SelfSizing extends EnabledCondition {
        static final String PROPERTY = "heddle.tomcat.self-sizing";

        @Override
        @Nullable
        String turnedOnBy(Environment environment) {
            return isOn(environment, PROPERTY) ? PROPERTY : null;
        }
    }
}
