package io.heddle.internal.measure;

/** The size that a pool has chosen for itself, and a sentence that says why. */
public record SizeChoice(int size, String reason) {}
