package io.heddle.soak;

import io.heddle.Share;

/** The tenants of a pool that has some. */
@SuppressWarnings("ImmutableEnumChecker") // A share is immutable.
enum Tenant {
    HEAVY(Share.ofWeight(5)),
    ONE_THREAD(Share.ofWeight(2).withMaxThreads(1)),
    TWO_THREADS(Share.ofWeight(1).withMaxThreads(2)),
    /** Gets the builder's share for other tenants. */
    UNNAMED(Share.ofWeight(1).withMaxThreads(1));

    final Share share;

    Tenant(Share share) {
        this.share = share;
    }
}
