package io.heddle.internal.diagnosis;

import io.heddle.internal.engine.TaskRunner;
import io.heddle.internal.engine.Worker;
import io.heddle.internal.util.Text;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns workers' stacks into evidence. Reading a stack stops every thread for a moment, so it is done only for a finding. */
final class Stacks {
    private static final int MOST_THREADS = 1_000;
    private static final int MOST_GROUPS = 5;
    private static final int MOST_FRAMES = 16;

    private Stacks() {}

    /** Returns the frames of the task that a worker is running, innermost first. */
    static List<StackTraceElement> ofTask(Thread thread) {
        return Stream.of(thread.getStackTrace())
                .takeWhile(frame -> !frame.getClassName().equals(TaskRunner.class.getName()))
                .filter(frame -> !frame.getClassName().contains("$$Lambda"))
                .toList();
    }

    /** Returns the innermost frame that is not the JDK's. A worker may call this in a full heap, so it links no lambda. */
    static @Nullable StackTraceElement callerIn(StackTraceElement... stack) {
        for (StackTraceElement frame : stack) {
            String type = frame.getClassName();
            if (!type.startsWith("java.") && !type.startsWith("jdk.") && !type.startsWith("sun.")) {
                return frame;
            }
        }
        return null;
    }

    /** Returns lines to append to a sentence: each distinct stack with the number of workers in it, the commonest first. */
    static String grouped(List<Worker> workers) {
        Map<List<StackTraceElement>, List<Thread>> groups = threadsOf(workers, MOST_THREADS).stream()
                .collect(Collectors.groupingBy(Stacks::ofTask, LinkedHashMap::new, Collectors.toList()));
        var text = new StringBuilder(workers.size() > MOST_THREADS ? line("Of a sample of " + MOST_THREADS + ":") : "");
        groups.entrySet().stream()
                .sorted(Comparator.comparingInt(group -> -group.getValue().size()))
                .limit(MOST_GROUPS)
                .forEach(group -> text.append(describe(group.getKey(), group.getValue())));
        return text
                + (groups.size() > MOST_GROUPS
                        ? line("and " + Text.count(groups.size() - MOST_GROUPS, "rarer stack"))
                        : "");
    }

    private static String describe(List<StackTraceElement> stack, List<Thread> threads) {
        String name = Text.quote(threads.get(0).getName());
        return line(Text.count(threads.size(), "thread") + (threads.size() == 1 ? ", " : ", such as ") + name + ":")
                + stack.stream()
                        .limit(MOST_FRAMES)
                        .map(frame -> line("  at " + frame))
                        .collect(Collectors.joining());
    }

    /** Returns the text as a further line of a finding's evidence. */
    static String line(String text) {
        return System.lineSeparator() + "    " + text;
    }

    /** Returns the threads of the workers, or of an even sample of them. */
    static List<Thread> threadsOf(List<Worker> workers, int most) {
        int count = Math.min(workers.size(), most);
        return IntStream.range(0, count)
                .mapToObj(index -> workers.get((int) ((long) index * workers.size() / count)))
                .flatMap(worker -> Stream.ofNullable(worker.thread()))
                .toList();
    }
}
