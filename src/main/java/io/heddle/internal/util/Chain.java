package io.heddle.internal.util;

import org.jspecify.annotations.Nullable;

/**
 * A doubly linked list whose elements are its links. So any element can be removed in constant time, and nothing here
 * needs memory. It is not thread-safe.
 */
public final class Chain<T extends Chain.Link<T>> {
    /** What an element extends. It can be in one chain at a time. */
    public static class Link<T extends Link<T>> {
        @Nullable
        T previous;

        @Nullable
        T next;

        public final @Nullable T previous() {
            return previous;
        }

        public final @Nullable T next() {
            return next;
        }
    }

    private @Nullable T first;
    private @Nullable T last;
    private int size;

    public @Nullable T first() {
        return first;
    }

    public @Nullable T last() {
        return last;
    }

    public int size() {
        return size;
    }

    /** The element must be in this chain or in none. */
    public boolean contains(T element) {
        return element.previous != null || element == first;
    }

    public void addLast(T element) {
        element.previous = last;
        if (last == null) {
            first = element;
        } else {
            last.next = element;
        }
        last = element;
        size++;
    }

    public void remove(T element) {
        T previous = element.previous;
        T next = element.next;
        if (previous == null) {
            first = next;
        } else {
            previous.next = next;
        }
        if (next == null) {
            last = previous;
        } else {
            next.previous = previous;
        }
        element.previous = null;
        element.next = null;
        size--;
    }
}
