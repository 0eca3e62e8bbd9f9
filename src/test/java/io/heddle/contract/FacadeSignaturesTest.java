package io.heddle.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.heddle.HeddleExecutors;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Changing the class name must be enough: every factory of Java 17's {@code Executors} has a twin. */
class FacadeSignaturesTest {
    private static final Set<String> ADDED_AFTER_17 =
            Set.of("newThreadPerTaskExecutor", "newVirtualThreadPerTaskExecutor");

    @Test
    void everyStaticMethodThatIsNotDeprecatedHasATwinWithTheSameSignature() {
        List<String> expected = staticMethods(Executors.class)
                .filter(method -> !method.isAnnotationPresent(Deprecated.class))
                .filter(method -> !ADDED_AFTER_17.contains(method.getName()))
                .map(FacadeSignaturesTest::signature)
                .toList();

        assertThat(staticMethods(HeddleExecutors.class).map(FacadeSignaturesTest::signature))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private static Stream<Method> staticMethods(Class<?> type) {
        return Stream.of(type.getMethods()).filter(method -> Modifier.isStatic(method.getModifiers()));
    }

    /** The type parameters, return type, name, parameter types and exceptions. */
    private static String signature(Method method) {
        return method.toGenericString().replace(method.getDeclaringClass().getName() + ".", "");
    }
}
