package io.heddle.internal.util;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Finds the {@link VarHandle} of a class's own field. */
public final class Handles {
    private Handles() {}

    public static VarHandle field(MethodHandles.Lookup owner, String name, Class<?> type) {
        try {
            return owner.findVarHandle(owner.lookupClass(), name, type);
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError("No field " + name + " in " + owner.lookupClass(), missing);
        }
    }
}
