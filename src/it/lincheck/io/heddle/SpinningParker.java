package io.heddle;

/** Lets threads spin, on a clock that ticks at each reading so that a spin is over in a few turns. */
class SpinningParker extends ModelParker {
    private static final long TICK_NANOS = 1_000;

    @Override
    public long nanoTime() {
        tick(TICK_NANOS);
        return super.nanoTime();
    }

    @Override
    public boolean maySpin() {
        return true;
    }
}
