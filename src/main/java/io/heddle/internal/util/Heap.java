package io.heddle.internal.util;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A priority queue whose elements are its nodes. So any element can be removed in amortised logarithmic time, and nothing
 * here needs memory. It is a pairing heap, and is not thread-safe.
 */
public final class Heap<T extends Heap.Node<T>> {
    /** What an element extends. It can be in one heap at a time, and its order must not change while it is. */
    public static class Node<T extends Node<T>> {
        @Nullable
        T firstChild;

        @Nullable
        T nextSibling;

        /** The previous sibling, or the parent of a first child. */
        @Nullable
        T before;
    }

    private final Comparator<? super T> order;
    private @Nullable T root;

    public Heap(Comparator<? super T> order) {
        this.order = order;
    }

    public @Nullable T first() {
        return root;
    }

    /** The element must be in this heap or in none. */
    public boolean contains(T element) {
        return element.before != null || element == root;
    }

    public void add(T element) {
        root = merge(element, root);
    }

    public void remove(T element) {
        T children = mergeSiblings(element.firstChild);
        element.firstChild = null;
        T before = element.before;
        if (before == null) {
            root = children;
            return;
        }
        T next = element.nextSibling;
        if (before.firstChild == element) {
            before.firstChild = next;
        } else {
            before.nextSibling = next;
        }
        if (next != null) {
            next.before = before;
        }
        detach(element);
        if (children != null) {
            root = merge(children, root);
        }
    }

    /** Merges neighbours in pairs from the left, and then the pairs from the right. */
    private @Nullable T mergeSiblings(@Nullable T first) {
        T pairs = null;
        for (T left = first; left != null; ) {
            T right = detach(left);
            T rest = right == null ? null : detach(right);
            T pair = merge(left, right);
            pair.nextSibling = pairs;
            pairs = pair;
            left = rest;
        }
        T merged = null;
        while (pairs != null) {
            T rest = detach(pairs);
            merged = merge(pairs, merged);
            pairs = rest;
        }
        return merged;
    }

    /** Returns what was the node's next sibling. */
    private @Nullable T detach(T node) {
        T next = node.nextSibling;
        node.nextSibling = null;
        node.before = null;
        return next;
    }

    private T merge(T one, @Nullable T other) {
        if (other == null) {
            return one;
        }
        T parent = order.compare(one, other) < 0 ? one : other;
        T child = parent == one ? other : one;
        T sibling = parent.firstChild;
        child.nextSibling = sibling;
        if (sibling != null) {
            sibling.before = child;
        }
        child.before = parent;
        parent.firstChild = child;
        return parent;
    }
}
