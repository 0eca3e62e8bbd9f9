package io.heddle.spring;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * With {@code heddle.tomcat.enabled=true}, runs embedded Tomcat's requests on a Heddle pool that grows before it
 * queues. The pool follows {@code server.tomcat.threads.*}, and starts and stops with its connector. A connector that
 * already has an executor, or that uses virtual threads, is left alone.
 */
@AutoConfiguration
@ConditionalOnBooleanProperty("heddle.tomcat.enabled")
@ConditionalOnClass(name = "org.apache.catalina.connector.Connector")
public final class HeddleTomcatAutoConfiguration {
    HeddleTomcatAutoConfiguration() {}

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.web.embedded.tomcat.TomcatConnectorCustomizer")
    static final class Boot3 {
        @Bean
        org.springframework.boot.web.embedded.tomcat.TomcatConnectorCustomizer heddleConnectorCustomizer(
                BeanFactory beans) {
            return connector -> ConnectorThreads.attach(connector, beans);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.tomcat.TomcatConnectorCustomizer")
    static final class Boot4 {
        @Bean
        org.springframework.boot.tomcat.TomcatConnectorCustomizer heddleConnectorCustomizer(BeanFactory beans) {
            return connector -> ConnectorThreads.attach(connector, beans);
        }
    }
}
