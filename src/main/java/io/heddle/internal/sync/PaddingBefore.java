package io.heddle.internal.sync;

/**
 * The first half of the padding that prevents false sharing: writing a padded field slows no reader of a neighbouring object. The
 * JVM may reorder a class's fields but lays out a superclass's first. So the fields go in a subclass of this, and 120 more bytes in a
 * subclass of that.
 */
@SuppressWarnings({"unused", "MultiVariableDeclaration"})
public abstract class PaddingBefore {
    /** Fills the gap after the object's header, where a subclass's field could go. */
    private int before0;

    private long before1, before2, before3, before4, before5, before6, before7, before8;
    private long before9, before10, before11, before12, before13, before14;
}
