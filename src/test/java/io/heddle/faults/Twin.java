package io.heddle.faults;

import io.heddle.testing.Probe;

/** A task that equals every other of its class, to catch a pool that withdraws by equality. */
final class Twin extends Probe {
    @Override
    public boolean equals(Object other) {
        return other instanceof Twin;
    }

    @Override
    public int hashCode() {
        return 1;
    }
}
