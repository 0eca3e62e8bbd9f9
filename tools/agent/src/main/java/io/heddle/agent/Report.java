package io.heddle.agent;

import io.heddle.HeddlePools;
import java.lang.instrument.Instrumentation;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Says what the agent has done, and how the pools of every copy of Heddle are doing. */
final class Report {
    final Places places;
    private final Instrumentation instrumentation;

    Report(Instrumentation instrumentation, Places places) {
        this.instrumentation = instrumentation;
        this.places = places;
    }

    String text() {
        var text = new StringBuilder("Heddle agent report").append(System.lineSeparator());
        appendList(text, "Places moved", places.moved());
        appendList(text, "Places left alone", places.leftAlone());
        Set<Class<?>> copies = copiesInUse();
        for (Class<?> copy : copies) {
            text.append(System.lineSeparator()).append(reportOf(copy));
        }
        if (copies.isEmpty()) {
            text.append(System.lineSeparator())
                    .append("No pool has been created on Heddle")
                    .append(System.lineSeparator());
        }
        return text.toString();
    }

    private static void appendList(StringBuilder text, String title, List<String> lines) {
        text.append(System.lineSeparator())
                .append(title)
                .append(lines.isEmpty() ? ": none" : "")
                .append(System.lineSeparator());
        lines.forEach(line -> text.append("  ").append(line).append(System.lineSeparator()));
    }

    /** Returns the {@code HeddlePools} of each. To find them now, and not remember them, keeps no class loader alive. */
    private Set<Class<?>> copiesInUse() {
        Set<Class<?>> copies = new LinkedHashSet<>();
        for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
            for (String packageName : List.of(Library.USUAL_PACKAGE, HeddlePools.class.getPackageName())) {
                if (loaded.getName().equals(String.join(".", packageName, "HeddlePool"))) {
                    Optional.ofNullable(Library.find(Library.entryOf(packageName), loaded.getClassLoader()))
                            .ifPresent(copies::add);
                }
            }
        }
        return copies;
    }

    private static String reportOf(Class<?> heddlePools) {
        try {
            return (String) heddlePools.getMethod("report").invoke(null);
        } catch (ReflectiveOperationException | LinkageError failure) {
            // The loader of an application that has been undeployed may refuse to load more classes.
            return "The pools of " + heddlePools.getClassLoader() + " could not report: "
                    + Objects.requireNonNullElse(failure.getCause(), failure) + System.lineSeparator();
        }
    }
}
