package io.heddle.agent;

import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The entry point for {@code -javaagent:heddle-agent.jar}. */
public final class Agent {
    private static @Nullable Report report;

    private Agent() {}

    /**
     * Called by the JVM before the application's {@code main}. It ends the JVM if the options are wrong.
     *
     * @param arguments what follows the {@code =}, or null
     * @param instrumentation the JVM's service to agents
     * @throws UnmodifiableClassException if the JVM does not let agents change its classes
     */
    public static synchronized void premain(@Nullable String arguments, Instrumentation instrumentation)
            throws UnmodifiableClassException {
        try {
            start(new Options(arguments == null ? "" : arguments), instrumentation);
        } catch (IllegalArgumentException mistake) {
            System.err.println("heddle-agent: " + mistake.getMessage());
            // An exception from here would abort the JVM, and bury the message under the JVM's own.
            System.exit(1);
        } catch (SecurityException refusal) {
            System.err.println("heddle-agent: no pool is moved, because " + PoolTransformer.SECURITY_MANAGER);
        }
    }

    private static void start(Options options, Instrumentation instrumentation) throws UnmodifiableClassException {
        if (report != null) {
            System.err.println("heddle-agent: the agent is given twice, and only the first one's options count");
            return;
        }
        var places = new Places();
        var transformer = new PoolTransformer(instrumentation, options, places);
        report = new Report(instrumentation, places);
        if (options.reportsAtExit()) {
            Runtime.getRuntime().addShutdownHook(new ExitReport(report, options.reportFile()));
        }
        JmxHook.install(instrumentation);
        instrumentation.addTransformer(transformer);
    }

    static synchronized Report report() {
        return Objects.requireNonNull(report);
    }
}
