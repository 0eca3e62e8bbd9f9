/** Drop-in thread pools. See {@link io.heddle}. */
module io.heddle {
    requires static transitive org.jspecify;

    exports io.heddle;
}
