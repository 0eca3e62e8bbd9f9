package io.heddle.internal.queue;

/** What a waiting consumer can see of the elements, without taking one. */
public interface Flow {
    boolean isEmpty();

    long size();

    /** Returns a recent count of the elements that were taken, for telling how fast that happens. */
    long approximateFront();
}
