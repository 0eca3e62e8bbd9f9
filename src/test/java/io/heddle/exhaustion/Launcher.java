package io.heddle.exhaustion;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Runs a test's program in a class loader of its own. The first time that code of one loader names a class, even one of
 * the JDK's, the JVM calls that loader, which takes memory and stack. A shared loader would spare Heddle that.
 */
public final class Launcher {
    private Launcher() {}

    /** Takes the tests' directory, the main class and its arguments. */
    public static void main(String[] arguments) throws Exception {
        var loader = new URLClassLoader(new URL[] {Path.of(arguments[0]).toUri().toURL()});
        Object rest = Arrays.copyOfRange(arguments, 2, arguments.length);
        loader.loadClass(arguments[1]).getMethod("main", String[].class).invoke(null, rest);
    }
}
