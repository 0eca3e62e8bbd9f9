package io.heddle.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.heddle.HeddleExecutor;
import io.heddle.HeddleScheduledExecutor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The superclass gives Heddle's pools their type and nothing else, so a method left to it would act on a pool that
 * is not there. This also fails when a new JDK adds a method.
 */
@ParameterizedClass(name = "{0}")
@MethodSource("pools")
class OverridesTest {
    private final Class<?> poolClass;
    private final Set<String> inheritedOnPurpose;

    OverridesTest(Class<?> poolClass, Set<String> inheritedOnPurpose) {
        this.poolClass = poolClass;
        this.inheritedOnPurpose = inheritedOnPurpose;
    }

    /** Each pool class, with the methods that are safe to inherit because they call only overridable ones. */
    static Stream<Arguments> pools() {
        return Stream.of(
                arguments(HeddleExecutor.class, Set.of("submit", "invokeAll", "close")),
                arguments(HeddleScheduledExecutor.class, Set.of("close")));
    }

    @Test
    void everyPublicMethodIsOverriddenOrInheritedOnPurpose() {
        List<Method> leftToTheSuperclass = Stream.of(poolClass.getMethods())
                .filter(method -> method.getDeclaringClass() != poolClass && method.getDeclaringClass() != Object.class)
                .filter(method -> !inheritedOnPurpose.contains(method.getName()))
                .toList();

        assertThat(leftToTheSuperclass).isEmpty();
    }

    /** Spring prefers a declared {@code close} to {@code shutdown}, and would then wait for the whole backlog. */
    @Test
    void closeIsNotDeclared() {
        assertThat(poolClass.getDeclaredMethods()).extracting(Method::getName).doesNotContain("close");
    }

    @Test
    void everyConstructorOfTheSuperclassHasAPublicTwin() {
        assertThat(signatures(poolClass)).containsAll(signatures(poolClass.getSuperclass()));
    }

    @Test
    void theClassAndItsOverridesAreOpenToSubclasses() {
        Set<String> overridable = Stream.<Class<?>>iterate(
                        poolClass.getSuperclass(), Objects::nonNull, Class::getSuperclass)
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(method ->
                        Modifier.isPublic(method.getModifiers()) || Modifier.isProtected(method.getModifiers()))
                .map(Method::getName)
                .collect(Collectors.toSet());

        assertThat(Modifier.isFinal(poolClass.getModifiers())).isFalse();
        assertThat(poolClass.getDeclaredMethods())
                .filteredOn(method -> overridable.contains(method.getName()))
                .isNotEmpty()
                .noneMatch(method -> Modifier.isFinal(method.getModifiers()));
    }

    private static List<List<Class<?>>> signatures(Class<?> type) {
        return Stream.of(type.getConstructors())
                .map(constructor -> List.of(constructor.getParameterTypes()))
                .toList();
    }
}
