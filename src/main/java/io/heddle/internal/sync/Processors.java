package io.heddle.internal.sync;

/** The number of processors when the first pool was made, and the sizes that follow from it. */
public final class Processors {
    public static final int COUNT = Runtime.getRuntime().availableProcessors();

    /** Up to this many workers get a counter or a queue to themselves. Any more share, so that reading them all stays quick. */
    public static final int MOST_PRIVATE_PARTS = Math.max(64, 4 * COUNT);

    private Processors() {}
}
