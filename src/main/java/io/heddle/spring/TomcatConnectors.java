package io.heddle.spring;

import org.apache.catalina.Container;
import org.apache.catalina.Context;
import org.apache.catalina.Lifecycle;
import org.apache.catalina.Service;
import org.apache.catalina.connector.Connector;
import org.springframework.beans.factory.BeanFactory;

/**
 * Finds every connector of an embedded server. Boot shows its connector customizers only the one that it makes itself,
 * so this goes by way of the web application, which is initialized once they are all in place and before any starts.
 */
final class TomcatConnectors {
    private TomcatConnectors() {}

    static void moveToHeddle(Context application, BeanFactory beans) {
        application.addLifecycleListener(event -> {
            if (event.getType().equals(Lifecycle.BEFORE_INIT_EVENT)) {
                for (Service service :
                        Container.getService(application).getServer().findServices()) {
                    for (Connector connector : service.findConnectors()) {
                        ConnectorThreads.attach(connector, beans);
                    }
                }
            }
        });
    }
}
