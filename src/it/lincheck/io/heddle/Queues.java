package io.heddle;

/** Queues with segments so short that a few operations cross from one to the next. */
final class Queues {
    private static final int SEGMENT_LENGTH = 2;

    private Queues() {}

    static <E> HeddleQueue<E> unbounded() {
        return bounded(Integer.MAX_VALUE);
    }

    static <E> HeddleQueue<E> bounded(int capacity) {
        return new HeddleQueue<>(capacity, SEGMENT_LENGTH);
    }
}
