package io.heddle;

import java.io.IOException;
import java.io.Reader;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Warns once if the OpenTelemetry Java agent would carry trace context into the JDK's pools but not into Heddle's. The
 * agent knows executors by class name, and fixes its list before any application code runs, so only the user can add
 * to it. Its settings decide whether there is a warning, and nothing else.
 */
final class TracingAgent {
    private static final String INCLUDE = "otel.instrumentation.executors.include";

    /** The classes that the user has added to the agent's list, or null if that list makes no difference. */
    private static final @Nullable List<String> INCLUDED = readIncluded();

    private static final AtomicBoolean WARNED = new AtomicBoolean();

    private TracingAgent() {}

    static void warnIfUnknown(ThreadPoolExecutor pool) {
        if (INCLUDED == null) {
            return;
        }
        // The agent rewrites the methods that a listed class declares, so naming a subclass is not enough.
        String plain = HeddleExecutor.class.getName();
        String scheduled = HeddleScheduledExecutor.class.getName();
        String needed = pool instanceof HeddleScheduledExecutor ? scheduled : plain;
        if (INCLUDED.contains(needed) || WARNED.getAndSet(true)) {
            return;
        }
        String classes = Stream.concat(INCLUDED.stream(), Stream.of(plain, scheduled))
                .distinct()
                .collect(Collectors.joining(","));
        System.getLogger(TracingAgent.class.getPackageName())
                .log(
                        Level.WARNING,
                        "The OpenTelemetry agent does not know " + needed + ", so its tasks can lose their trace"
                                + " context. Start the JVM with -D" + INCLUDE + "=" + classes);
    }

    private static @Nullable List<String> readIncluded() {
        try {
            // Only a running agent is on the boot class path.
            Class.forName("io.opentelemetry.javaagent.bootstrap.AgentInitializer", false, null);
            Properties file = readConfigurationFile();
            boolean byDefault = isOn("otel.instrumentation.common.default-enabled", true, file);
            boolean listMatters = isOn("otel.javaagent.enabled", true, file)
                    && isOn("otel.instrumentation.executors.enabled", byDefault, file)
                    && !isOn(INCLUDE + "-all", false, file);
            String names = Objects.requireNonNullElse(setting(INCLUDE, file), "");
            return listMatters
                    ? Arrays.stream(names.split(","))
                            .map(String::strip)
                            .filter(name -> !name.isEmpty())
                            .toList()
                    : null;
        } catch (ClassNotFoundException | SecurityException noAgentToBeSeen) {
            return null;
        }
    }

    private static Properties readConfigurationFile() {
        Properties file = new Properties();
        String name = setting("otel.javaagent.configuration-file", file);
        if (name != null) {
            String path = name.startsWith("~") ? System.getProperty("user.home") + name.substring(1) : name;
            try (Reader reader = Files.newBufferedReader(Path.of(path))) {
                file.load(reader);
            } catch (IOException | IllegalArgumentException ignored) {
                // The agent has reported it, and goes on without the file too.
            }
        }
        return file;
    }

    private static boolean isOn(String name, boolean byDefault, Properties file) {
        String value = setting(name, file);
        return (value == null || value.isEmpty()) ? byDefault : Boolean.parseBoolean(value);
    }

    /** Looks where the agent does, in its order: the system properties, the environment, and its file. */
    private static @Nullable String setting(String name, Properties file) {
        String variable = name.toUpperCase(Locale.ROOT).replace('.', '_').replace('-', '_');
        String value = System.getProperty(name, System.getenv(variable));
        return value != null ? value : file.getProperty(name);
    }
}
