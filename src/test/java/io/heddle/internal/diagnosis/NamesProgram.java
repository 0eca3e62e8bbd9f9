package io.heddle.internal.diagnosis;

import io.heddle.HeddleScheduledExecutor;
import java.util.stream.IntStream;

/** Prints the different names that one line's pools get, from the first in a JVM until well after the way of finding them changes. */
public final class NamesProgram {
    private NamesProgram() {}

    public static void main(String[] arguments) {
        IntStream.range(0, 2 * CreationPlace.CALLS_WITHOUT_WALKER)
                .mapToObj(number ->
                        new HeddleScheduledExecutor(1) {}.stats().name().orElseThrow())
                .distinct()
                .forEach(System.out::println);
    }
}
