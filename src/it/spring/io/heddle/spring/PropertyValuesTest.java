package io.heddle.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.env.PropertiesPropertySourceLoader;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.FileSystemResource;

/** The ways in which people write the properties. */
class PropertyValuesTest {
    private static final String TASKS = "heddle.enabled";
    private static final String TOMCAT = "heddle.tomcat.enabled";
    private static final String SELF_SIZING = "heddle.tomcat.self-sizing";
    private static final List<Class<?>> SIZES_ITSELF =
            List.of(HeddleTomcatAutoConfiguration.class, TomcatSelfSizing.class);

    @ParameterizedTest
    @ValueSource(strings = {"true", "TRUE", "True", "true ", " true\t", "on", "ON", "yes", "Yes", "1"})
    void theseTurnAPropertyOn(String value) {
        assertThat(activeWith(TASKS, value)).containsExactly(HeddleAutoConfiguration.class);
        assertThat(activeWith(TOMCAT, value)).containsExactly(HeddleTomcatAutoConfiguration.class);
        assertThat(activeWith(SELF_SIZING, value)).isEqualTo(SIZES_ITSELF);
    }

    @ParameterizedTest
    @ValueSource(strings = {"false", "FALSE", "false ", "off", "no", "0", "", " "})
    void theseLeaveItOff(String value) {
        assertThat(activeWith(TASKS, value)).isEmpty();
        assertThat(activeWith(TOMCAT, value)).isEmpty();
        assertThat(activeWith(SELF_SIZING, value)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ture", "flase", "\"true\"", "true # for now", "true;", "enabled", "2"})
    void anythingElseIsRefusedByName(String value) {
        for (String property : List.of(TASKS, TOMCAT, SELF_SIZING)) {
            assertThatThrownBy(() -> activeWith(property, value))
                    .hasMessage(property + " must be true or false, but is \"" + value + "\"");
        }
    }

    @Test
    void aCharacterThatCannotBeSeenIsSpelledOut() {
        assertThatThrownBy(() -> activeWith(TASKS, "true\u00a0")).hasMessageEndingWith("but is \"true<U+00A0>\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "heddle.enabled=true",
                "heddle.enabled=true\r\nother=1\r\n",
                "\ufeffheddle.enabled=true\r\n",
                "  heddle.enabled = True  \n\n",
                "# Gr\u00f6\u00dfe\nheddle.enabled: true\n"
            })
    void aFileMayBeSavedAndTypedInAnyUsualWay(String text, @TempDir Path directory) throws IOException {
        var file = new FileSystemResource(Files.writeString(directory.resolve("application.properties"), text));
        PropertySource<?> loaded =
                new PropertiesPropertySourceLoader().load("file", file).get(0);

        assertThat(activeWith(loaded)).containsExactly(HeddleAutoConfiguration.class);
    }

    @Test
    void yamlsBooleansAndNumbersAreReadToo() {
        assertThat(activeWith(TASKS, true)).containsExactly(HeddleAutoConfiguration.class);
        assertThat(activeWith(TASKS, 1)).containsExactly(HeddleAutoConfiguration.class);
        assertThat(activeWith(SELF_SIZING, true)).isEqualTo(SIZES_ITSELF);
        assertThat(activeWith(SELF_SIZING, 1)).isEqualTo(SIZES_ITSELF);
        assertThat(activeWith(TASKS, false)).isEmpty();
        assertThatThrownBy(() -> activeWith(TASKS, 2)).hasMessageContaining(TASKS);
    }

    @Test
    void namesAreRelaxedAsBootsOwnAre() {
        assertThat(activeWith("Heddle.Enabled", "true")).containsExactly(HeddleAutoConfiguration.class);
        var variables = new SystemEnvironmentPropertySource("systemEnvironment", Map.of("HEDDLE_TOMCAT_ENABLED", "on"));
        assertThat(activeWith(variables)).containsExactly(HeddleTomcatAutoConfiguration.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"heddle.tomcat.selfSizing", "heddle.tomcat.self_sizing", "heddle.tomcat.selfsizing"})
    void twoWordsMayBeJoinedInAnyOfBootsWays(String name) {
        assertThat(activeWith(name, "true")).isEqualTo(SIZES_ITSELF);
    }

    @ParameterizedTest
    @ValueSource(strings = {"HEDDLE_TOMCAT_SELFSIZING", "HEDDLE_TOMCAT_SELF_SIZING"})
    void soMayThoseOfAVariable(String name) {
        var variables = new SystemEnvironmentPropertySource("systemEnvironment", Map.of(name, "true"));
        assertThat(activeWith(variables)).isEqualTo(SIZES_ITSELF);
    }

    @Test
    void theTwoTomcatPropertiesCombine() {
        assertThat(activeWithTomcat("true", "true")).isEqualTo(SIZES_ITSELF);
        assertThat(activeWithTomcat("", "true")).isEqualTo(SIZES_ITSELF);
        assertThat(activeWithTomcat("true", "false")).containsExactly(HeddleTomcatAutoConfiguration.class);
        assertThat(activeWithTomcat("false", "true")).isEmpty();
        assertThatThrownBy(() -> activeWithTomcat("true", "ture")).hasMessageStartingWith(SELF_SIZING);
        assertThatThrownBy(() -> activeWithTomcat("ture", "true")).hasMessageStartingWith(TOMCAT);
    }

    private static List<Class<?>> activeWithTomcat(String enabled, String selfSizing) {
        return activeWith(new MapPropertySource("test", Map.of(TOMCAT, enabled, SELF_SIZING, selfSizing)));
    }

    private static List<Class<?>> activeWith(String property, Object value) {
        return activeWith(new MapPropertySource("test", Map.of(property, value)));
    }

    private static List<Class<?>> activeWith(PropertySource<?> source) {
        try (var context = new AnnotationConfigApplicationContext()) {
            context.getEnvironment().getPropertySources().addFirst(source);
            ConfigurationPropertySources.attach(context.getEnvironment());
            context.register(HeddleAutoConfiguration.class, HeddleTomcatAutoConfiguration.class);
            context.refresh();
            return Stream.<Class<?>>of(
                            HeddleAutoConfiguration.class, HeddleTomcatAutoConfiguration.class, TomcatSelfSizing.class)
                    .filter(type -> context.getBeanFactory().getBeanNamesForType(type, true, false).length > 0)
                    .toList();
        }
    }
}
