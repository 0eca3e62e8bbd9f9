/** Drop-in thread pools. See {@link io.heddle}. */
@SuppressWarnings("requires-automatic") // Micrometer has no descriptor, but its manifest fixes its module name.
module io.heddle {
    requires static org.jspecify;
    requires static java.management;
    requires static jdk.jfr;
    // Not transitive, or every module that reads this one would need Micrometer in order to compile.
    requires static micrometer.core;

    exports io.heddle;
    exports io.heddle.micrometer;
}
