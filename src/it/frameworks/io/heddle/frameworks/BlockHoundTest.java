package io.heddle.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.blockhound.HeddleBlockHoundIntegration;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.reactivestreams.Publisher;
import reactor.blockhound.BlockHound;
import reactor.core.scheduler.NonBlocking;

@Timeout(150)
class BlockHoundTest {
    @Test
    void onlyTheApplicationsOwnBlockingCallsAreReported() throws Exception {
        List<String> output = ChildProcess.run(
                BlockHoundProgram.class,
                List.of(BlockHound.class, NonBlocking.class, Publisher.class),
                List.of("-XX:+AllowRedefinitionToAddDeleteMethods", "-Djdk.attach.allowAttachSelf=true"),
                Map.of());

        assertThat(output)
                .contains(
                        "scheduler: nothing",
                        "built scheduler: nothing",
                        "fixed: nothing",
                        "cached: nothing",
                        "built: nothing")
                .anyMatch(line -> line.startsWith("a task that parks: reported"))
                .anyMatch(line -> line.startsWith("a task that waits on a queue: reported"));
    }

    /** BlockHound ignores a name that matches nothing, and a lock is too seldom contended for a run to show it. */
    @Test
    void everyMethodThatTheIntegrationNamesExists() throws Exception {
        Map<String, Map<String, Boolean>> named =
                allowances(BlockHound.builder().with(new HeddleBlockHoundIntegration()));
        named.keySet().removeAll(allowances(BlockHound.builder()).keySet());

        assertThat(named).isNotEmpty();
        for (Map.Entry<String, Map<String, Boolean>> type : named.entrySet()) {
            assertThat(Class.forName(type.getKey()).getDeclaredMethods())
                    .extracting(Method::getName)
                    .as(type.getKey())
                    .containsAll(type.getValue().keySet());
        }
    }

    @SuppressWarnings("unchecked")
    private static Map<String, Map<String, Boolean>> allowances(BlockHound.Builder builder) throws Exception {
        Field field = BlockHound.Builder.class.getDeclaredField("allowances");
        field.setAccessible(true);
        return (Map<String, Map<String, Boolean>>) field.get(builder);
    }
}
