package io.heddle.agent;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What follows the {@code =} of {@code -javaagent}: options with commas between them. */
final class Options {
    /** Which pools get a {@code HeddleQueue}. */
    enum Queue {
        /** None. */
        KEEP,
        /** Those whose queue no code can get at. */
        SAFE,
        /** All those whose queue is made for them alone. */
        HEDDLE
    }

    /** For each package or class that is named, with a slash for each dot and dollar sign, whether it is included. */
    private final Map<String, Boolean> rules = new HashMap<>();

    private boolean hasIncludes;
    private @Nullable Queue queue;
    private boolean reportsAtExit;
    private @Nullable Path reportFile;

    /** Throws {@link IllegalArgumentException} with a message for the user. */
    Options(String text) {
        for (String option : text.split(",", -1)) {
            int equalsSign = option.indexOf('=');
            String name = (equalsSign < 0 ? option : option.substring(0, equalsSign)).strip();
            String value =
                    equalsSign < 0 ? "" : option.substring(equalsSign + 1).strip();
            switch (name) {
                case "include", "exclude" -> addRule(name, value);
                case "queue" -> setQueue(queueOf(value));
                case "report" -> {
                    reportsAtExit = true;
                    reportFile = equalsSign < 0 ? null : fileOf(value);
                }
                default -> {
                    if (!option.isBlank()) {
                        throw new IllegalArgumentException(
                                "unknown option \"" + option.strip()
                                        + "\". The options are include=PACKAGE, exclude=PACKAGE, queue=keep|safe|heddle, report and"
                                        + " report=FILE, with commas between them. Repeat include or exclude for each package.");
                    }
                }
            }
        }
    }

    private void addRule(String option, String value) {
        String name = value.endsWith(".*") ? value.substring(0, value.length() - 2) : value;
        if (!name.matches("\\p{javaJavaIdentifierPart}+(\\.\\p{javaJavaIdentifierPart}+)*")) {
            throw new IllegalArgumentException(
                    option + " needs one package or class, as in " + option + "=com.acme, but has \"" + value + "\"");
        }
        boolean includes = option.equals("include");
        Boolean earlier = rules.put(name.replace('.', '/').replace('$', '/'), includes);
        if (earlier != null && earlier != includes) {
            throw new IllegalArgumentException(name + " is both included and excluded");
        }
        hasIncludes |= includes;
    }

    private void setQueue(Queue chosen) {
        if (queue != null && queue != chosen) {
            throw new IllegalArgumentException("queue is given twice, with different values");
        }
        queue = chosen;
    }

    private static Queue queueOf(String value) {
        return switch (value) {
            case "keep" -> Queue.KEEP;
            case "safe" -> Queue.SAFE;
            case "heddle" -> Queue.HEDDLE;
            default ->
                throw new IllegalArgumentException("queue must be keep, safe or heddle, but is \"" + value + "\"");
        };
    }

    private static Path fileOf(String value) {
        if (value.equals("true") || value.equals("false")) {
            throw new IllegalArgumentException(
                    "report=" + value + " would write a file of that name. Give report alone, or leave it out.");
        }
        Path file = Path.of(value).toAbsolutePath();
        if (Files.isDirectory(file) || !Files.isDirectory(file.resolveSibling("."))) {
            throw new IllegalArgumentException(
                    "report needs a file in a directory that exists, but has \"" + value + "\"");
        }
        return file;
    }

    /** Takes a name with slashes. The most specific rule decides. */
    boolean includes(String className) {
        String path = className.replace('$', '/');
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            Boolean rule = rules.get(path.substring(0, end));
            if (rule != null) {
                return rule;
            }
        }
        return !hasIncludes;
    }

    Queue queue() {
        return queue == null ? Queue.SAFE : queue;
    }

    boolean reportsAtExit() {
        return reportsAtExit;
    }

    /** Returns null for standard error. */
    @Nullable
    Path reportFile() {
        return reportFile;
    }
}
