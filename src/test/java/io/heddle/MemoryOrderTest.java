package io.heddle;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.internal.sync.BriefLock;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The accesses that publish data keep their strength. This reads the bytecode and observes no reordering: a model checker
 * has none, and a processor may make none in millions of stress samples, so nothing else fails if one is weakened.
 */
class MemoryOrderTest {
    @ParameterizedTest
    @CsvSource({
        "engine/TaskRunner, run, PaddedLong.setRelease",
        "engine/TaskRunner, counts, PaddedLong.getAcquire",
        "engine/TaskRunner, completed, PaddedLong.getAcquire",
        "sync/PaddedWord, setRelease, VarHandle.setRelease",
        "sync/PaddedWord, getAcquire, VarHandle.getAcquire",
        "queue/Segment, get, VarHandle.getVolatile",
        "queue/Segment, replace, VarHandle.compareAndSet"
    })
    void anAccessHasItsMode(String type, String method, String access) {
        assertThat(bytecodeOf(type, method)).contains("/" + access + ":");
    }

    @Test
    void unlockingIsAVolatileWrite() {
        assertThat(BriefLock.class.getSuperclass()).isEqualTo(AtomicInteger.class);
        assertThat(bytecodeOf("sync/BriefLock", "unlock")).contains("Method set:(I)V");
    }

    private static String bytecodeOf(String type, String method) {
        StringWriter listing = new StringWriter();
        PrintWriter output = new PrintWriter(listing);
        String file =
                HeddlePool.class.getResource("internal/" + type + ".class").toString();
        ToolProvider.findFirst("javap").orElseThrow().run(output, output, "-c", "-p", file);
        output.flush();
        for (String member : listing.toString().split("\\R\\R", -1)) {
            if (member.contains(" " + method + "(")) {
                return member;
            }
        }
        throw new AssertionError(type + " has no method " + method + ": " + listing);
    }
}
