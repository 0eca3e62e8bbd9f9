/** Drop-in thread pools. See {@link io.heddle}. */
module io.heddle {
    requires static transitive org.jspecify;
    requires static java.management;
    requires static jdk.jfr;

    exports io.heddle;
}
