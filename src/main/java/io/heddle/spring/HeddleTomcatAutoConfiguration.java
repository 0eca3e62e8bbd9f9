package io.heddle.spring;

import java.util.List;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.web.embedded.tomcat.ConfigurableTomcatWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.core.env.Environment;
import org.springframework.util.ClassUtils;

/**
 * With {@code heddle.tomcat.enabled=true}, runs the requests of each of embedded Tomcat's connectors on a Heddle pool
 * that grows before it queues. The pool follows its connector's thread settings, and starts and stops with it. A
 * connector that already has an executor, or that uses virtual threads, is left alone.
 *
 * <p>{@code heddle.tomcat.self-sizing=true} does the same with a pool that finds its own size, unless {@code
 * heddle.tomcat.enabled} is false.
 */
@AutoConfiguration
@Conditional(EnabledCondition.Tomcat.class)
public final class HeddleTomcatAutoConfiguration {
    private static final String CONNECTOR = "org.apache.catalina.connector.Connector";
    private static final String BOOT_3_FACTORY =
            "org.springframework.boot.web.embedded.tomcat.ConfigurableTomcatWebServerFactory";
    private static final String BOOT_4_FACTORY = "org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory";

    HeddleTomcatAutoConfiguration() {}

    @Bean
    @Conditional(EnabledCondition.SelfSizing.class)
    static TomcatSelfSizing heddleTomcatSelfSizing(Environment environment) {
        return new TomcatSelfSizing(environment);
    }

    /** An application on another server, or on none, would otherwise ignore the property in silence. */
    @Bean
    static SmartInitializingSingleton heddleTomcatReport(ListableBeanFactory beans) {
        return () -> {
            if (List.of(BOOT_3_FACTORY, BOOT_4_FACTORY).stream().noneMatch(type -> hasBean(beans, type))) {
                String property = beans.getBeanProvider(TomcatSelfSizing.class).getIfAvailable() == null
                        ? EnabledCondition.Tomcat.PROPERTY
                        : EnabledCondition.SelfSizing.PROPERTY;
                System.getLogger(HeddleTomcatAutoConfiguration.class.getName())
                        .log(System.Logger.Level.INFO, property + " has no effect, as there is no embedded Tomcat");
            }
        };
    }

    private static boolean hasBean(ListableBeanFactory beans, String type) {
        ClassLoader loader = HeddleTomcatAutoConfiguration.class.getClassLoader();
        return ClassUtils.isPresent(type, loader)
                && beans.getBeanNamesForType(ClassUtils.resolveClassName(type, loader), true, false).length > 0;
    }

    // The two classes below are not components, or a scan that covers this package would find them with no property.

    @ConditionalOnClass(name = {CONNECTOR, BOOT_3_FACTORY})
    static final class Boot3 {
        @Bean
        static WebServerFactoryCustomizer<ConfigurableTomcatWebServerFactory> heddleTomcatCustomizer(
                BeanFactory beans) {
            return factory -> factory.addContextCustomizers(context -> TomcatConnectors.moveToHeddle(context, beans));
        }
    }

    @ConditionalOnClass(name = {CONNECTOR, BOOT_4_FACTORY})
    static final class Boot4 {
        @Bean
        static WebServerFactoryCustomizer<org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory>
                heddleTomcatCustomizer(BeanFactory beans) {
            return factory -> factory.addContextCustomizers(context -> TomcatConnectors.moveToHeddle(context, beans));
        }
    }
}
