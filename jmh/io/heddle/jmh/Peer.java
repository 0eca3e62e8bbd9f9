package io.heddle.jmh;

/**
 * One of the implementations that a benchmark compares.
 *
 * <p>Every benchmark class has a public parameter named {@value #PARAMETER}, whose type is an enum that implements this
 * interface. Its constant named {@value #BASELINE} is the one that the others are compared with. A
 * benchmark that measures {@linkplain Run#baseline its own baseline} has no such constant.
 */
public interface Peer {
    String PARAMETER = "pool";
    String BASELINE = "JDK";

    String name();

    /** Whether the running JDK has this peer. */
    default boolean isAvailable() {
        return true;
    }
}
