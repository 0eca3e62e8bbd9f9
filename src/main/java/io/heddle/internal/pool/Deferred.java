package io.heddle.internal.pool;

import io.heddle.internal.queue.WorkQueue;
import io.heddle.internal.util.StackRoom;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Puts off making a pool's parts until the pool is first used. Frameworks make many pools that never get a task, and the
 * parts take several times the memory of the JDK's pool. If there is then no memory for them, that call fails whole.
 *
 * <p>The parts are made once, under the monitor, and a volatile field publishes them.
 *
 * @param <T> the class that holds the parts
 */
public abstract class Deferred<T> {
    /** The classes of profiles and of queues that this JVM has made a pool with. They are all Heddle's own. */
    private static final Set<Class<?>> TRIED = ConcurrentHashMap.newKeySet();

    private volatile @Nullable T parts;

    protected abstract T make();

    public final T get() {
        T made = parts;
        return made != null ? made : makeOnce();
    }

    private synchronized T makeOnce() {
        T made = parts;
        if (made == null) {
            StackRoom.require();
            made = make();
            parts = made;
        }
        return made;
    }

    /**
     * The first pool of a kind loads and initializes classes, which must not be left to a call that may come when memory
     * or stack is short. So its parts are made at once.
     */
    public final void makeIfFirstOfItsKind(Profile profile, Class<? extends WorkQueue> queue) {
        if (profile.hasOptionalParts() || !TRIED.contains(profile.getClass()) || !TRIED.contains(queue)) {
            T unused = get();
            TRIED.add(profile.getClass());
            TRIED.add(queue);
        }
    }
}
