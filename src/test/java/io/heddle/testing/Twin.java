package io.heddle.testing;

/** A task that equals every other of its class, to catch a pool that withdraws by equality. */
public final class Twin extends Probe {
    @Override
    public boolean equals(Object other) {
        return other instanceof Twin;
    }

    @Override
    public int hashCode() {
        return 1;
    }
}
