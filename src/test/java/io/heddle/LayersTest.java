package io.heddle;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The library has the layers that docs/design.md shows. A layer may depend only on those after it in the list. */
class LayersTest {
    private static final String PUBLIC = "io.heddle";
    private static final String VALUES = "io.heddle's plain values";

    private static final List<String> LAYERS = List.of(
            "io.heddle.spring",
            "io.heddle.micrometer",
            PUBLIC,
            "internal.pool",
            "internal.monitor",
            "internal.diagnosis",
            "internal.lane",
            "internal.fairness",
            "internal.stealing",
            "internal.selfsizing",
            "internal.deadline",
            "internal.sizing",
            "internal.deadlock",
            "internal.timer",
            "internal.future",
            "internal.failure",
            "internal.engine",
            "internal.queue",
            "internal.task",
            "internal.agent",
            "internal.sync",
            VALUES,
            "internal.measure",
            "internal.util");

    private static final Set<Class<?>> PLAIN_VALUES = Set.of(
            Distribution.class,
            Finding.class,
            HeddlePool.class,
            Lane.class,
            PoolMXBean.class,
            PoolStats.class,
            Share.class,
            ShutdownReport.class,
            StuckTask.class,
            TenantStats.class);

    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .importUrl(HeddlePool.class.getProtectionDomain().getCodeSource().getLocation());

    private static JavaClass topLevelOf(JavaClass type) {
        return type.getEnclosingClass().map(LayersTest::topLevelOf).orElse(type);
    }

    private static String layerOf(JavaClass type) {
        String name = type.getPackageName();
        if (name.equals(PUBLIC)) {
            return PLAIN_VALUES.stream().anyMatch(topLevelOf(type)::isEquivalentTo) ? VALUES : PUBLIC;
        }
        return name.startsWith("io.heddle.internal.")
                ? name.substring("io.heddle.".length())
                : name.replace(".internal", "");
    }

    private static Stream<Dependency> dependenciesWithin() {
        return LIBRARY.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(dependency -> targetOf(dependency).getPackageName().startsWith(PUBLIC));
    }

    private static JavaClass targetOf(Dependency dependency) {
        return dependency.getTargetClass().getBaseComponentType();
    }

    @Test
    void everyClassIsInALayerAndEveryLayerHasAClass() {
        assertThat(LIBRARY.stream().map(LayersTest::layerOf).distinct()).containsExactlyInAnyOrderElementsOf(LAYERS);
    }

    @Test
    void dependenciesPointDown() {
        assertThat(dependenciesWithin()
                        .filter(dependency -> LAYERS.indexOf(layerOf(targetOf(dependency)))
                                < LAYERS.indexOf(layerOf(dependency.getOriginClass())))
                        .map(Dependency::getDescription))
                .isEmpty();
    }

    @Test
    void integrationsUseOnlyThePublicApi() {
        assertThat(dependenciesWithin()
                        .filter(dependency ->
                                LAYERS.indexOf(layerOf(dependency.getOriginClass())) < LAYERS.indexOf(PUBLIC))
                        .filter(dependency -> layerOf(targetOf(dependency)).startsWith("internal."))
                        .map(Dependency::getDescription))
                .isEmpty();
    }

    @Test
    void theInternalClassesFormNoCycle() {
        var topLevelClasses = new SliceAssignment() {
            @Override
            public SliceIdentifier getIdentifierOf(JavaClass type) {
                return type.getPackageName().contains(".internal")
                        ? SliceIdentifier.of(topLevelOf(type).getName())
                        : SliceIdentifier.ignore();
            }

            @Override
            public String getDescription() {
                return "top-level classes";
            }
        };

        slices().assignedFrom(topLevelClasses).should().beFreeOfCycles().check(LIBRARY);
    }

    @Test
    void thePublicPackageHoldsOnlyPublicTypes() {
        assertThat(LIBRARY.stream()
                        .filter(type -> type.getPackageName().equals(PUBLIC) && type.isTopLevelClass())
                        .filter(type -> !type.getModifiers().contains(JavaModifier.PUBLIC))
                        .map(JavaClass::getSimpleName))
                .isSubsetOf("package-info");
    }

    @Test
    void theManualOpensWithTheseLayersInThisOrder() throws IOException {
        String design = Files.readString(Path.of("docs", "design.md"));
        String picture = design.split("```", -1)[1];

        assertThat(picture.strip().lines().map(line -> line.strip().split(" {2,}", -1)[0]))
                .containsExactlyElementsOf(LAYERS);
    }
}
