/** Drop-in thread pools. See {@link io.heddle}. */
@SuppressWarnings("requires-automatic") // Micrometer and Spring fix their module names in their manifests.
module io.heddle {
    requires static org.jspecify;
    requires static java.management;
    requires static jdk.jfr;
    // Not transitive, or every module that reads this one would need them in order to compile.
    requires static micrometer.core;
    requires static micrometer.observation;
    requires static spring.beans;
    requires static spring.boot;
    requires static spring.boot.actuator;
    requires static spring.boot.autoconfigure;
    requires static spring.boot.health;
    requires static spring.boot.tomcat;
    requires static spring.context;
    requires static spring.core;
    requires static org.apache.tomcat.embed.core;

    exports io.heddle;
    exports io.heddle.micrometer;
    exports io.heddle.spring;

    // Spring calls the auto-configuration by reflection.
    opens io.heddle.spring;
}
