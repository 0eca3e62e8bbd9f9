package io.heddle.agent;

import java.lang.management.ManagementFactory;
import java.util.List;
import javax.management.JMException;
import javax.management.ObjectName;

/** The agent's MXBean. It registers itself when this class is initialized. */
final class JmxBean implements AgentMXBean {
    static {
        try {
            ManagementFactory.getPlatformMBeanServer()
                    .registerMBean(new JmxBean(), new ObjectName("io.heddle:type=Agent"));
        } catch (JMException | RuntimeException refusal) {
            // The caller is the application, which only wants the server.
            System.err.println("heddle-agent: could not register with JMX: " + refusal);
        }
    }

    private JmxBean() {}

    @Override
    public List<String> getPlacesMoved() {
        return Agent.report().places.moved();
    }

    @Override
    public List<String> getPlacesLeftAlone() {
        return Agent.report().places.leftAlone();
    }

    @Override
    public String report() {
        return Agent.report().text();
    }
}
