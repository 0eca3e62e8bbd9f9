package io.heddle.internal.timer;

/** What a periodic task does about ticks that it has missed, and after it has thrown an exception. */
public record RepeatPolicy(boolean skipsMissedTicks, boolean continuesAfterFailure) {
    public static final RepeatPolicy AS_THE_JDK = new RepeatPolicy(false, false);
}
