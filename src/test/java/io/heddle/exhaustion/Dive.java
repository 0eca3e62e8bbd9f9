package io.heddle.exhaustion;

/** Acts a trial out near the end of the calling thread's stack. */
final class Dive {
    private Trial trial;
    private int framesToClimb;
    private boolean began;

    /**
     * Recurses until the stack overflows, returns from so many of its own small frames, and acts there. Returns false
     * if that left no room even to begin.
     */
    boolean act(Trial next, int frames) {
        trial = next;
        framesToClimb = frames;
        began = false;
        descend();
        return began;
    }

    @SuppressWarnings("InfiniteRecursion")
    private void descend() {
        try {
            descend();
        } catch (StackOverflowError end) {
            // This is the last frame that fits, or the one whose call to act did not.
        }
        if (framesToClimb-- == 0) {
            trial.act();
            began = true;
        }
    }
}
