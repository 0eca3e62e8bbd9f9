package io.heddle.internal.sync;

import io.heddle.internal.util.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A {@code long} with padding on either side. See {@link PaddingBefore}. */
@SuppressWarnings({"unused", "MultiVariableDeclaration"})
public final class PaddedLong extends PaddedWord {
    private long after1, after2, after3, after4, after5, after6, after7, after8;
    private long after9, after10, after11, after12, after13, after14, after15;

    static {
        // A VarHandle's first call allocates. Make each here, so that none can fail after a thread has taken a task.
        PaddedLong trial = new PaddedLong();
        trial.setOpaque(trial.getOpaque());
        trial.setRelease(trial.getAcquire());
        trial.setOpaque(trial.get() + trial.incrementAndGet());
    }
}

/** The value itself. A caller of an access that is weaker than volatile says what that pairs with. */
abstract class PaddedWord extends PaddingBefore {
    private static final VarHandle VALUE = Handles.field(MethodHandles.lookup(), "value", long.class);

    @SuppressWarnings("unused") // Reached through the handle.
    private long value;

    public final long get() {
        return (long) VALUE.getVolatile(this);
    }

    public final long incrementAndGet() {
        return (long) VALUE.getAndAdd(this, 1L) + 1;
    }

    public final long getOpaque() {
        return (long) VALUE.getOpaque(this);
    }

    public final void setOpaque(long newValue) {
        VALUE.setOpaque(this, newValue);
    }

    public final long getAcquire() {
        return (long) VALUE.getAcquire(this);
    }

    public final void setRelease(long newValue) {
        VALUE.setRelease(this, newValue);
    }
}
